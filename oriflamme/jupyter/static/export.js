
/** In an exported notebook, puts a page that steps through the game in the place of the picture before this script. */
const bringAlive = (title, srcdoc) => {
  const frame = Object.assign(document.createElement("iframe"), { title, srcdoc });
  document.currentScript.previousElementSibling.replaceWith(frame);
  frame.style.cssText = "display: block; width: 100%; max-width: none; height: 620px; margin: 0; border: 0";
  fitSlide(frame);
};
