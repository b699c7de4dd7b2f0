import { listenToDashboard } from "./dashboard";
import { openHosted, pathsInAddress, watchArrivals } from "./hosted";
import { workOffline } from "./offline";

export function startHosting(): void {
  watchArrivals();
  // In this order, so that a dashboard's capture does not cancel hosted game data.
  void openHosted(pathsInAddress()).then(listenToDashboard);
  workOffline();
}
