// Loaded before each unit test, as the page loads its catalogue before it draws.
import { useCatalogue } from "../../../web/public/js/i18n/index.js";
import { readCatalogue } from "./catalogues.js";

useCatalogue(readCatalogue("en"));
