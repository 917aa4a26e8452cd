// Input as WebDriver describes it, which is the same over HTTP and over BiDi.

const ARROWS = { L: "\uE012", U: "\uE013", R: "\uE014", D: "\uE015" };

export function pressing(moves) {
  const actions = [...moves].flatMap((move) =>
    ["keyDown", "keyUp"].map((type) => ({ type, value: ARROWS[move] })),
  );
  return [{ type: "key", id: "keyboard", actions }];
}

export function clicking({ x, y }) {
  const actions = [
    { type: "pointerMove", x: Math.round(x), y: Math.round(y) },
    { type: "pointerDown", button: 0 },
    { type: "pointerUp", button: 0 },
  ];
  return [{ type: "pointer", id: "mouse", parameters: { pointerType: "mouse" }, actions }];
}
