package conduct

import (
	"math"
	"strconv"
	"strings"

	"brickshark/bundle"
	"brickshark/decode/lego/gamemsg"
	"brickshark/decode/lego/packet"
	"brickshark/decode/lego/replica"
	"brickshark/decode/wire"
	"brickshark/viewer/game"
	"brickshark/world3d"
)

// Speeds are in units a second. These are the game's own.
const (
	runSpeed       = 16.1
	fastestBoost   = 2  // the largest multiplier that a skill gives
	fastestLunge   = 95 // or leap, or pull
	fastestPush    = 115
	defaultJetpack = 15
)

// These are our judgement.
const (
	grace       = 3 * second // for which a cause goes on explaining, since updates from before it may still arrive
	powerUpTime = 30 * second
	pushReach   = 60 // units from the middle of a volume, whose size is not sent
)

var (
	idTeleport   = toClient(19)
	idDie        = toClient(37)
	idEchoCast   = toClient(118)
	idResurrect  = toClient(160)
	idGMLevel    = toClient(193)
	idJetpack    = toClient(561)
	idBuff       = toClient(1647)
	idTaming     = toClient(661)
	idBounce     = toClient(934)
	idPossession = toServer(391)
	idCommand    = toServer(850)
	idDismount   = toServer(1756)
)

// cause is what a packet does to a player's movement, whatever its fields say.
type cause uint8

const (
	noCause cause = iota
	moves         // it may put the player anywhere
	lunges
	carries // the player may ride something from now on
)

var causes = map[packet.ID]cause{
	packet.IDTransferToWorld: moves,
	toClient(202):            moves, // KNOCKBACK
	idTaming:                 moves,
	toServer(932):            moves, // BOUNCE_NOTIFICATION
	idBounce:                 moves,
	toServer(119):            lunges,  // START_SKILL
	toServer(1145):           lunges,  // SYNC_SKILL
	toClient(1252):           carries, // RACING_RESET_PLAYER_TO_LAST_RESET
	toClient(1276):           carries, // NOTIFY_VEHICLE_OF_RACING_OBJECT
	toClient(1392):           carries, // RACING_PLAYER_LOADED
	toClient(1471):           carries, // SET_RAIL_MOVEMENT
	toClient(1472):           carries, // START_RAIL_MOVEMENT
}

// permits is what lets a player move otherwise than by running. Times are those until which each holds.
type permits struct {
	movedUntil, carriedUntil, lungeUntil, boostUntil int64
	destination                                      *wire.Vec3 // of a teleport that the player has not been seen to reach

	multiplier float64 // of the speed, as the server last gave it
	commanded  float64 // the same, as a GM asked for it since
	jetpack    float64 // its top speed
	former     float64 // the top speed before the latest changes
	formerTill int64

	described, undescribed bool // a packet with the player's own components was read, or was not
	isGM, freeCamera       bool
	dead, mounted, railed  bool
	mayRide                bool // the server has put the player on a rail or in a vehicle
}

// knowsState reports whether the capture shows all that the server told the player of their own figure.
func (s *stay) knowsState() bool { return s.missing() == noReason && s.described && !s.undescribed }

// topSpeed is how fast the player can go by their own means, at any moment from a time until now.
func (s *stay) topSpeed(since int64) float64 {
	speed := max(runSpeed*max(1, s.multiplier, s.commanded), s.jetpack)
	if since <= s.formerTill {
		speed = max(speed, s.former)
	}
	if since <= s.boostUntil && !s.knowsState() {
		speed = max(speed, runSpeed*fastestBoost)
	}
	return speed
}

// change sets one of the values behind topSpeed.
func (s *stay) change(value *float64, to float64, time int64) {
	if *value != to && !math.IsNaN(to) {
		s.former, s.formerTill = s.topSpeed(time), time+grace
		*value = to
	}
}

// mayBoost is for what can raise the multiplier, in case the capture does not show that.
func (s *stay) mayBoost(time, duration int64) { s.boostUntil = max(s.boostUntil, time+duration) }

// explain takes a packet that may bear on movement. body is nil if it does not read.
func (s *stay) explain(i int, record *bundle.Record, id packet.ID, body wire.Layout) {
	time := record.Time
	about, isAddressed := s.x.About(i)
	isOwn := !isAddressed || about == s.character || s.character == 0 || record.FromClient()
	if cast, is := body.(*gamemsg.EchoStartSkill); is && (isOwn || cast.TargetID.Set && cast.TargetID.Value == s.character) {
		s.lungeUntil = time + grace
	}
	switch cause := causes[id]; {
	case cause == carries: // those of a race are addressed to the track or the car
		s.mayRide, s.movedUntil = true, time+grace
	case !isOwn && id != idTaming && id != idBounce: // these two may be addressed to the pet or the bouncer
		return
	case cause == lunges:
		s.lungeUntil = time + grace
		s.mayBoost(time, powerUpTime)
	case cause == moves, id == idTeleport:
		s.movedUntil = time + grace
	case id == idDie, id == idResurrect:
		s.dead, s.movedUntil = id == idDie, time+grace
	case id == idDismount && !s.knowsState():
		s.mounted, s.movedUntil = false, time+grace
	}
	switch body := body.(type) {
	case nil:
		s.undescribed = s.undescribed || id == idJetpack
	case *gamemsg.Teleport:
		s.teleport(time, body.Position)
	case *gamemsg.SetJetPackMode:
		s.change(&s.jetpack, jetpackSpeed(body), time)
	case *gamemsg.AddBuff:
		s.mayBoost(time, max(int64(body.DurationMS.Value)*1000, powerUpTime))
	case *gamemsg.AcknowledgePossession:
		s.mounted = s.mounted || !s.knowsState()
	case *gamemsg.SetGMLevel:
		s.isGM = body.Level > 0
	case *gamemsg.ParseChatMessage:
		s.command(time, body.Command.Value)
	}
}

func jetpackSpeed(mode *gamemsg.SetJetPackMode) float64 {
	if !mode.Use {
		return 0
	}
	return float64(max(mode.Airspeed.Value, mode.MaxAirspeed.Value, defaultJetpack))
}

// command takes the few commands that move a GM. Being one explains nothing.
func (s *stay) command(time int64, line string) {
	words := strings.Fields(strings.ToLower(line))
	if len(words) == 0 || !s.isGM && s.missing() == noReason {
		return
	}
	switch words[0] {
	case "/teleport", "/tele", "/tp", "/testmap", "/tm", "/resurrect", "/dismount", "/fly":
		s.movedUntil = time + grace
	case "/freecam":
		s.freeCamera, s.movedUntil = !s.freeCamera, time+grace
	case "/speedboost":
		if len(words) < 2 {
			return
		}
		if boost, err := strconv.ParseFloat(words[1], 64); err == nil {
			s.change(&s.commanded, boost, time)
		}
	}
}

// replica reads the packets about a player's own figure, and about the volumes that push.
func (j *judge) replica(i int, record *bundle.Record) {
	about, known := j.x.About(i)
	if !known || record.FromClient() {
		return
	}
	world, op := game.WorldOf(record), replica.Op(record.Data[0])
	_, isVolume := j.volumes[world][about]
	s := j.figures[object{world, about}]
	isOwn := s != nil && (record.Flags&bundle.Broadcast != 0 || s == j.stays[j.x.Connection(i)])
	if op == replica.Destruction || op == replica.Update && !isOwn && !isVolume {
		return
	}
	decoded, status := j.x.Decode(i, record)
	p, _ := decoded.(*replica.Packet)
	if isOwn && p != nil && op == replica.Construction && p.Header.GMLevel.Set {
		s.isGM = p.Header.GMLevel.Value > 0
	}
	switch reads := p != nil && status == wire.Exact; {
	case isOwn && reads:
		s.describe(record.Time, p)
	case isOwn:
		s.undescribed = true
	case reads && p.Layout.Has(replica.PhantomPhysics):
		j.noteVolume(world, about, &p.Phantom)
	}
}

func (s *stay) describe(time int64, p *replica.Packet) {
	s.described = true
	if physics := &p.Controllable; p.Layout.Has(replica.ControllablePhysics) {
		if speed := float64(physics.Speed); physics.HasCheats && speed != s.multiplier {
			if s.multiplier != 0 || speed != 1 {
				s.change(&s.commanded, 0, time)
			}
			s.change(&s.multiplier, speed, time)
		}
		if p.Op == replica.Update && physics.Frame.Sent && physics.Teleporting {
			s.movedUntil = time + grace
		}
	}
	wasCarried := s.mounted || s.railed
	if p.Layout.Has(replica.Possessor) && p.Possessor.Changed {
		s.mounted = p.Possessor.Mount.Set && p.Possessor.Mount.Value != 0
	}
	if p.Layout.Has(replica.PlayerForcedMovement) && p.ForcedMovement.Changed {
		s.railed = p.ForcedMovement.OnRail
	}
	if wasCarried || s.mounted || s.railed {
		s.mayRide, s.carriedUntil = true, time+grace
	}
}

func (j *judge) noteVolume(world world3d.WorldID, id int64, phantom *replica.PhantomData) {
	if j.volumes[world] == nil {
		j.volumes[world] = map[int64]*volume{}
	}
	v := j.volumes[world][id]
	if v == nil {
		v = &volume{}
		j.volumes[world][id] = v
	}
	if phantom.Place.Sent {
		v.place = phantom.Place.Position
	}
	if phantom.HasEffect {
		const gravityScale = 3 // the one effect that moves nobody sideways
		v.pushes = phantom.Active && phantom.Effect != gravityScale
	}
}

// volume is a part of a world that may push, pull or let slide, as a walkway does.
type volume struct {
	place  wire.Vec3
	pushes bool
}

func (s *stay) isPushed(at wire.Vec3) bool {
	for _, v := range s.volumes[s.world] {
		if v.pushes && distance(v.place, at) < pushReach {
			return true
		}
	}
	return false
}
