export const PASSWORD = "sliding tiles";

export const panel = ({ page }, name) => page.getByRole("region", { name, exact: true });

/** Fills in a form of the account page, and sends it. */
export async function submit(player, title, fields, action = title) {
  const within = panel(player, title);
  for (const [label, text] of Object.entries(fields)) {
    await within.getByLabel(label, { exact: true }).fill(text);
  }
  await within.getByRole("button", { name: action, exact: true }).click();
}

/** Ada, signed in, on the account page. */
export async function register(visit, options) {
  const ada = await visit("/account", options);
  await submit(ada, "Add a password", { Name: "Ada", Password: PASSWORD }, "Add password");
  await ada.expectText("You are signed in as Ada");
  return ada;
}
