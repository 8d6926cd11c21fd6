// Cancels no timer: each one looks whether it is still the latest.
export function debounce(action, ms) {
  let latest = 0;
  return function (...args) {
    const own = ++latest;
    new Promise((resolve) => setTimeout(resolve, ms)).then(() => own === latest && action(...args));
  };
}
