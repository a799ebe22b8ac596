// A control that vanishes, or is disabled, would leave a keyboard player nowhere.

const main = document.querySelector("main");
let last = null;

addEventListener("focusin", ({ target }) => {
  if (target !== main && target instanceof Element) last = target;
});
main.addEventListener("blur", () => main.removeAttribute("tabindex"));

/**
 * After drawing: lost focus waits on <main> while the page is `busy`. It then returns to its control if that is
 * back, or else goes to the element that `home` gives.
 */
export function keepFocus(busy, home) {
  const active = document.activeElement;
  const lost = active === main || (last && !isUsable(last) && [last, document.body].includes(active));
  if (!lost) return;
  const target = !busy && (isUsable(last) ? last : home());
  if (target) {
    target.focus({ preventScroll: true });
  } else {
    main.tabIndex = -1;
    main.focus({ preventScroll: true });
  }
}

const isUsable = (control) => control?.checkVisibility() && !control.disabled && !control.closest("[inert]");
