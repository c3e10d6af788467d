
/** On one of nbconvert's slides, which are 700 px high, a board takes the height that the rest leaves. */
function fitSlide(board) {
  const slide = board.closest(".reveal section");
  const room = () => Math.max(360, Math.min(540, 690 - slide.offsetHeight + board.offsetHeight));
  const fit = () => slide.offsetHeight && board.style.setProperty("height", `${room()}px`, "important");
  if (slide) new ResizeObserver(() => requestAnimationFrame(fit)).observe(slide);
}
