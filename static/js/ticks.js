// Counts the ticked entries, and disables the buttons that cannot take that many.

const form = document.getElementById("ticks");

function update() {
  const count = new FormData(form).getAll("entry").length;
  form.classList.toggle("in-use", count > 0);
  form.querySelector("output").value = count ? `${count} ticked.` : "";
  for (const button of form.querySelectorAll("button")) {
    button.disabled = count < button.dataset.fewest || count > button.dataset.most;
  }
}

if (form) {
  form.hidden = !document.querySelector(".tick");
  document.addEventListener("change", update);
  window.addEventListener("pageshow", update); // going back restores the ticks without a change
  update();
}
