/* global Reveal */
const WIDTH = 1280;
const HEIGHT = 720;

// An answered quiz grows, so a slide is fitted again whenever its content changes size.
const fitter = new ResizeObserver((changes) => {
  for (const { target } of changes) {
    const scale = Math.min(1, HEIGHT / target.offsetHeight);
    target.style.scale = scale;
    target.style.top = `${Math.max(0, (HEIGHT - target.offsetHeight) * 0.4)}px`;
  }
});
document.querySelectorAll(".slide").forEach((slide) => fitter.observe(slide));

// A presenter's clicker sends Page Up and Page Down, which a slider would otherwise keep.
const turnPage = { PageDown: () => Reveal.next(), PageUp: () => Reveal.prev() };
document.addEventListener(
  "keydown",
  (event) => {
    if (!(event.key in turnPage)) return;
    event.preventDefault();
    event.stopPropagation();
    document.activeElement.blur();
    turnPage[event.key]();
  },
  { capture: true },
);

Reveal.initialize({
  width: WIDTH,
  height: HEIGHT,
  margin: 0.06,
  center: false,
  hash: true,
  slideNumber: "c/t",
  transition: "none",
  touch: false, // a swipe belongs to the explorer under it
  scrollActivationWidth: null,
  keyboardCondition: () => !document.activeElement.closest(".output"),
});
