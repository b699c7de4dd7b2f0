package scene

import (
	"slices"

	"brickshark/decode/lego/gamedata"
	"brickshark/decode/lego/replica"
	"brickshark/world3d"
)

const missionOfferComponent = 73

// lifeless is render, simple physics, and the three components of a property's plaque.
var lifeless = []int32{2, 3, 36, 45, 113}

func isScenery(components []int32) bool {
	return len(components) > 0 && !slices.ContainsFunc(components, func(c int32) bool { return !slices.Contains(lifeless, c) })
}

// kindOf goes by components first, since the database files many things that are not NPCs under "NPC".
func kindOf(lot int32, layout replica.Layout, tables *gamedata.Tables) world3d.Kind {
	objectType := tables.ObjectTypes[lot]
	anyOf := func(slots ...replica.Slot) bool { return layout&replica.LayoutOf(slots...) != 0 }
	isPhantom := anyOf(replica.PhantomPhysics, replica.RigidBodyPhantomPhysics)
	switch {
	case lot == replica.PlayerLOT:
		return world3d.KindPlayer
	case anyOf(replica.VehiclePhysics):
		return world3d.KindVehicle
	case anyOf(replica.Possessable) && anyOf(replica.ControllablePhysics):
		return world3d.KindMount
	case anyOf(replica.Pet):
		return world3d.KindPet
	case anyOf(replica.Model, replica.MutableModel):
		return world3d.KindModel
	case anyOf(replica.QuickBuild):
		return world3d.KindQuickBuild
	case anyOf(replica.Collectible):
		return world3d.KindCollectible
	case anyOf(replica.CombatAI) && objectType != "NPC" && objectType != "UserGeneratedNPCs":
		return world3d.KindEnemy
	case isPhantom && objectType == "Smashables":
		return world3d.KindSmashable
	case isPhantom && anyOf(replica.Bouncer, replica.Switch):
		return world3d.KindProp
	case isPhantom:
		return world3d.KindVolume
	case anyOf(replica.Vendor, replica.DonationVendor, replica.AchievementVendor),
		anyOf(replica.ControllablePhysics) && objectType != "Environmental",
		objectType == "NPC" && !isScenery(tables.ComponentTypes(lot)), objectType == "UserGeneratedNPCs",
		slices.Contains(tables.ComponentTypes(lot), missionOfferComponent):
		return world3d.KindNPC
	case anyOf(replica.MovingPlatform):
		return world3d.KindPlatform
	case layout.HasDestroyable():
		return world3d.KindSmashable
	}
	return world3d.KindProp
}
