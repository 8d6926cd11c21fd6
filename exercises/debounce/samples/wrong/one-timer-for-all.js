// Two debounced functions cancel each other.
let timer;

export function debounce(action, ms) {
  return (...args) => {
    clearTimeout(timer);
    timer = setTimeout(() => action(...args), ms);
  };
}
