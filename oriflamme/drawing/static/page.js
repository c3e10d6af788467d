
// The exported page: the frames are in the file, and the keys work anywhere on it.
const { packed, pageState, step } = JSON.parse(document.getElementById("game").textContent);
const player = new Player(document.querySelector(".ori"));
const dark = matchMedia("(prefers-color-scheme: dark)");
const tint = () => (document.body.dataset.oriDark = dark.matches);
tint();
dark.addEventListener("change", tint);
player.load(unpack(packed), pageState, step);
addEventListener("keydown", (event) => player.key(event));
