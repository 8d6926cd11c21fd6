// Waits for the page, and has one listener for the whole list.
document.addEventListener("DOMContentLoaded", function () {
  const list = document.getElementById("list");
  list.onclick = ({ target }) => {
    target.className = target.className ? "" : "done";
  };
  document.getElementById("add").onclick = () => {
    const field = document.getElementById("item");
    if (field.value.trim()) list.appendChild(document.createElement("li")).innerText = field.value.trim();
    field.value = "";
  };
});
