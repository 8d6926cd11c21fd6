// Writing the list's markup again takes text for tags, and drops the listeners of earlier items.
const [field, list] = [document.querySelector("#item"), document.querySelector("#list")];

document.querySelector("#add").addEventListener("click", () => {
  if (field.value.trim()) {
    list.innerHTML += `<li>${field.value.trim()}</li>`;
    list.lastChild.addEventListener("click", (event) => event.target.classList.toggle("done"));
  }
  field.value = "";
});
