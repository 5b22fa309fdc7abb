// The submit page: dropped files, the sample file, and the progress of an upload that htmx sends.

const form = document.getElementById("upload");
const input = form.elements.file;
const dropzone = input.closest(".dropzone");
const chosen = document.getElementById("chosen-files");
const sending = document.getElementById("sending");
const [stage, bar] = sending.children;
const problems = document.getElementById("problems");
const invitation = chosen.textContent;

const size = (bytes) => (bytes < 1e6 ? `${Math.ceil(bytes / 1e3)} kB` : `${(bytes / 1e6).toFixed(1)} MB`);

function showFiles() {
  const files = [...input.files];
  const total = files.reduce((sum, file) => sum + file.size, 0);
  const limit = Number(form.dataset.maxBytes);
  input.setCustomValidity(total > limit ? `These files hold ${size(total)}; the limit is ${size(limit)}.` : "");
  chosen.textContent = files.map((file) => `${file.name} (${size(file.size)})`).join(", ") || invitation;
  dropzone.classList.toggle("filled", files.length > 0);
  problems.replaceChildren();
}

function choose(files) {
  const transfer = new DataTransfer();
  for (const file of files) transfer.items.add(file);
  input.files = transfer.files;
  showFiles();
}

function complain(message) {
  const notice = Object.assign(document.createElement("p"), { className: "notice error", textContent: message });
  problems.replaceChildren(notice);
}

input.addEventListener("change", showFiles);

// The whole page takes a drop: a near miss would otherwise open the file and lose the form.
document.addEventListener("dragover", (event) => {
  if (!event.dataTransfer.types.includes("Files")) return;
  event.preventDefault();
  dropzone.classList.add("hovering");
});
document.addEventListener("dragleave", () => dropzone.classList.remove("hovering"));
document.addEventListener("drop", (event) => {
  dropzone.classList.remove("hovering");
  if (!event.dataTransfer.files.length) return;
  event.preventDefault();
  choose(event.dataTransfer.files);
});

document.getElementById("use-sample")?.addEventListener("click", async ({ target: { dataset } }) => {
  const response = await fetch(dataset.url).catch(() => null);
  if (!response?.ok) return complain("The sample file could not be fetched. Try again.");
  choose([new File([await response.blob()], "sample-predictions.jsonl")]);
  form.elements.edition.value = "practice";
  form.elements.task.value = "";
  form.elements.model.value = "Sample file (not a model)";
});

form.addEventListener("htmx:beforeRequest", () => {
  stage.textContent = "Uploading…";
  bar.value = 0;
  sending.hidden = false;
});
form.addEventListener("htmx:xhr:progress", ({ detail: { loaded, total } }) => {
  if (loaded < total) {
    bar.value = loaded / total;
  } else {
    stage.textContent = "Checking every line…";
    bar.removeAttribute("value");
  }
});
form.addEventListener("htmx:afterRequest", ({ detail: { successful, xhr } }) => {
  if (xhr.getResponseHeader("HX-Redirect")) return;
  sending.hidden = true;
  if (successful) return;
  if (xhr.getResponseHeader("Content-Type") === "application/json") {
    return complain(JSON.parse(xhr.responseText).problems[0].message);
  }
  const cause = xhr.status ? `the site answered with error ${xhr.status}` : "the connection was lost";
  complain(`The upload did not go through: ${cause}. If the file has changed, choose it again; then retry.`);
});

showFiles();
