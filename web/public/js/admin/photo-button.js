import { t } from "../i18n/index.js";
import { photoSubjects } from "../report/button.js";

/**
 * Removes a room's, a tournament's or a race's picture. It is "" unless that is someone's photo.
 * @param {string} picture
 * @param {import("./actor.js").Actor} actor
 */
export function removePhotoButton(picture, actor) {
  const [photo] = photoSubjects(picture);
  if (!photo) return "";
  return actor.finalButton(t("admin.removePhoto"), {
    action: "remove_photo",
    subject: photo.subject,
  });
}
