package gamemsg

import "brickshark/decode/wire"

// Stock sends NOTIFY_NOT_ENOUGH_INV_SPACE under the ID of VEHICLE_NOTIFY_FINISHED_RACE. Files register in the order
// of their names, so this layout comes after that message's own.
func init() { register[NotifyNotEnoughInvSpace](1396, wire.ToClient) }
