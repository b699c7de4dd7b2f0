import { listenToDashboard } from "./dashboard";
import { openHosted } from "./hosted";
import { workOffline } from "./offline";

export function startHosting(): void {
  openHosted();
  listenToDashboard();
  workOffline();
}
