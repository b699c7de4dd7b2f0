import { listenToDashboard } from "./dashboard";
import { openHosted } from "./hosted";
import { workOffline } from "./offline";

export function startHosting(): void {
  // In this order, so that a dashboard's capture does not cancel hosted game data.
  void openHosted().then(listenToDashboard);
  workOffline();
}
