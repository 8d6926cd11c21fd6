const field = document.querySelector<HTMLInputElement>("#item")!;

document.querySelector("#add")!.addEventListener("click", () => {
  const text = field.value.trim();
  field.value = "";
  if (text === "") return;
  const item = document.createElement("li");
  item.textContent = text;
  item.addEventListener("click", () => item.classList.toggle("done"));
  document.querySelector("#list")!.append(item);
});
