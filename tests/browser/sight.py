"""What a person can see and reach of a board, as Chromium has laid it out."""

LAPTOP, PHONE = {"width": 1366, "height": 768}, {"width": 390, "height": 844}
SIZES = {"laptop": LAPTOP, "phone": PHONE}

_HELPERS = """
const name = (node) => `${node.tagName} ${node.dataset.pick ?? node.textContent.trim().slice(0, 30)}`;
const shown = (selector) => [...root.querySelectorAll(selector)].filter(
    (node) => node.checkVisibility({ visibilityProperty: true }) && node.getBoundingClientRect().width);
const CONTROLS = "button, select, input, textarea, summary, a";
"""

# A part is out of sight if the window or anything that scrolls cuts it off, or if something else lies over its middle.
_OUT_OF_SIGHT = """(selector) => {
    const hidden = (node) => {
        const { left, top, right, bottom } = node.getBoundingClientRect();
        const frames = [new DOMRect(0, 0, innerWidth, innerHeight)];
        const end = node.closest(".ori-presenting")?.parentElement ?? document.body; // That lies over the whole page.
        for (let outer = node.parentElement; outer !== end; outer = outer.parentElement) {
            if (getComputedStyle(outer).overflowY !== "visible") frames.push(outer.getBoundingClientRect());
        }
        const over = (f) => Math.max(f.left - left, f.top - top, right - f.right, bottom - f.bottom) > 1;
        const covered = (y) => !node.contains(document.elementFromPoint((left + right) / 2, y));
        const inset = Math.min(6, (bottom - top) / 2);
        return frames.some(over) || (!node.closest("svg") && (covered(top + inset) || covered(bottom - inset)));
    };
    return shown(selector.replaceAll("CONTROLS", CONTROLS)).filter(hidden).map(name);
}"""

_TOO_SMALL = """() => {
    const hasWords = (node) => [...node.childNodes].some((child) => child.nodeType === 3 && child.data.trim());
    const size = (node) => parseFloat(getComputedStyle(node).fontSize) * (node.getScreenCTM?.().a ?? 1);
    const side = (node) => Math.min(node.getBoundingClientRect().width, node.getBoundingClientRect().height);
    const targets = shown(root.matches(".ori-live") ? `${CONTROLS}, [data-pick]` : CONTROLS);
    const scrolls = (node) => /auto|scroll/.test(getComputedStyle(node).overflowX);
    const sideways = (node) => node.scrollWidth > node.clientWidth + 1 && scrolls(node);
    const around = [];
    for (let outer = root; outer; outer = outer.parentElement) around.push(outer);
    return [
        ...shown("*").filter((node) => hasWords(node) && size(node) < 11.95).map((node) => `type: ${name(node)}`),
        ...targets.filter((node) => side(node) < 39.5).map((node) => `target: ${name(node)}`),
        ...[...around, ...shown("div")].filter(sideways).map((node) => `scrolls sideways: ${node.className}`),
        ...(root.getBoundingClientRect().right > innerWidth || root.scrollWidth > root.clientWidth ? ["too wide"] : []),
        ...(document.documentElement.scrollWidth > innerWidth ? ["the page is too wide"] : []),
    ];
}"""

BOARD = ".ori-board > svg"
WORDS_AND_CHOICES = ":is(.ori-top, .ori-story, .ori-hand, .ori-bar) :is(h1, h3, p, li, CONTROLS)"
EVERYTHING = f"{BOARD}, {WORDS_AND_CHOICES}"


# It stops at the first step that has a fault.
_FAULTS = f"""(root, [parts, onPhone, toTheEnd]) => {{ {_HELPERS}
    const next = root.querySelector('.ori-controls [data-go="next"]');
    for (;;) {{
        const found = [...(parts ? ({_OUT_OF_SIGHT})(parts) : []), ...(onPhone ? ({_TOO_SMALL})() : [])];
        if (shown(".ori-main:not(:disabled)").length > 1) found.push("more than one main button");
        if (found.length || !toTheEnd || !next.checkVisibility() || next.ariaDisabled === "true") return found;
        next.dispatchEvent(new MouseEvent("click", {{ bubbles: true, detail: 1 }}));
    }}
}}"""


def faults(board, parts=EVERYTHING, *, to_the_end=False):
    """Which of `parts` are out of sight, and what a phone's reader can't read or hit, or must scroll sideways for."""
    return board.evaluate(_FAULTS, [parts, board.root.page.viewport_size == PHONE, to_the_end])
