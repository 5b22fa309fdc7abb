// The submit page: dropped files, the sample file, a check after each choice, and the progress of an upload that htmx sends.

const CHECKED_UNASKED_BYTES = 50e6; // a larger upload is too slow to send twice

const form = document.getElementById("upload");
const input = form.elements.file;
const dropzone = input.closest(".dropzone");
const chosen = document.getElementById("chosen-files");
const sending = document.getElementById("sending");
const [stage, bar] = sending.children;
const problems = document.getElementById("problems");
const check = document.getElementById("check");
const invitation = chosen.textContent;

const size = (bytes) => (bytes < 1e6 ? `${Math.ceil(bytes / 1e3)} kB` : `${(bytes / 1e6).toFixed(1)} MB`);

const totalSize = () => [...input.files].reduce((sum, file) => sum + file.size, 0);

function showFiles() {
  const files = [...input.files];
  const total = totalSize();
  const limit = Number(form.dataset.maxBytes);
  input.setCustomValidity(total > limit ? `These files hold ${size(total)}; the limit is ${size(limit)}.` : "");
  chosen.textContent = files.map((file) => `${file.name} (${size(file.size)})`).join(", ") || invitation;
  dropzone.classList.toggle("filled", files.length > 0);
  problems.replaceChildren();
  checkUnasked();
}

function checkUnasked() {
  if (!input.files.length || totalSize() > CHECKED_UNASKED_BYTES || input.validity.customError) return;
  form.dispatchEvent(new Event("htmx:abort")); // a check of the earlier choice may still be under way
  check.disabled = false;
  check.click();
}

function choose(files) {
  const transfer = new DataTransfer();
  for (const file of files) transfer.items.add(file);
  input.files = transfer.files;
  showFiles();
}

/** Shows a message in place of the findings, and keeps the choices that were made among them. */
function complain(...parts) {
  const notice = Object.assign(document.createElement("p"), { className: "notice error" });
  notice.append(...parts);
  problems.replaceChildren(notice, ...problems.querySelectorAll("#chosen-options, .candidates"));
}

/** A browser refuses to send a file that was saved again or removed after it was chosen. */
async function changedFile() {
  for (const file of input.files) {
    if (!(await file.slice(0, 1).arrayBuffer().catch(() => null))) return file;
  }
  return null;
}

form.addEventListener("change", ({ target }) => {
  if (target === input) return showFiles();
  const isTask = target.name === "task";
  if (isTask) form.querySelector("select[name=task]").value = target.value;
  if (isTask || target.name === "edition" || problems.contains(target)) checkUnasked();
});
problems.addEventListener("click", ({ target }) => target.id === "choose-again" && showFiles());

// A browser cannot point at a field in a folded section, so it would refuse the form in silence.
form.addEventListener("invalid", ({ target }) => target.closest("details")?.setAttribute("open", ""), true);

// Signing in again, in another tab, changes the token.
form.addEventListener("htmx:configRequest", ({ detail: { parameters } }) => {
  const token = document.cookie.match(/(?:^|; )csrftoken=([^;]+)/)?.[1];
  if (token) parameters.csrfmiddlewaretoken = token;
});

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
  form.elements.edition.value = "practice";
  form.elements.task.value = "";
  form.elements.model.value = "Sample file (not a model)";
  choose([new File([await response.blob()], "sample-predictions.jsonl")]);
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
form.addEventListener("htmx:afterRequest", ({ detail: { xhr } }) => {
  sending.hidden = !xhr.getResponseHeader("HX-Redirect");
});
form.addEventListener("htmx:sendError", async () => {
  const file = await changedFile();
  if (file) return complain(`${file.name} has changed since you chose it. Choose it again.`);
  complain("The upload did not go through: the connection was lost. Try again.");
});
form.addEventListener("htmx:responseError", ({ detail: { xhr } }) => {
  if (xhr.status === 401 || xhr.status === 403) {
    const link = { href: form.dataset.signIn, target: "_blank", textContent: "Sign in again in a new tab" };
    const rest = ", then send this form. It has been kept as it is.";
    return complain("Your sign-in has expired. ", Object.assign(document.createElement("a"), link), rest);
  }
  if (xhr.getResponseHeader("Content-Type") === "application/json") {
    return complain(JSON.parse(xhr.responseText).problems[0].message);
  }
  complain(`The upload did not go through: the site answered with error ${xhr.status}. Try again.`);
});

// Once htmx is ready, since a browser may have kept the files of an earlier visit.
addEventListener("load", showFiles);
