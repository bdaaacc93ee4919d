// Turns the slides with the keys that a presenter's remote sends.
const STEPS = { ArrowRight: 1, ArrowDown: 1, PageDown: 1, " ": 1, ArrowLeft: -1, ArrowUp: -1, PageUp: -1 };
const slides = [...document.querySelectorAll("body > section")];

// After a drag or a click, the keys turn the slides again.
addEventListener("pointerup", () => setTimeout(() => document.activeElement.blur()));

addEventListener("keydown", (event) => {
  // A control keeps its own keys: arrows for the slider, and Space for the button.
  const inControl = event.target.matches(event.key === " " ? "button" : "input") && !event.key.startsWith("Page");
  if (!(event.key in STEPS) || event.altKey || event.metaKey || inControl) return;
  event.preventDefault();
  document.activeElement.blur(); // or a slider on the slide that we leave would keep the arrows
  const current = slides.findIndex((slide) => slide.getBoundingClientRect().bottom > innerHeight / 2);
  slides[current + STEPS[event.key]]?.scrollIntoView();
});
