package rules

import (
	"encoding/binary"
	"fmt"

	"hypersomnia/cosmos/terrain"
)

// store lists the fields of t's ruleset in their stored order, with their widths in bytes.
// Recordings sign these bytes, so a released ruleset's list never changes: a later
// ruleset's fields go at the end, under its feature. Fields that aren't listed stay zero.
func (t *Tuning) store(c *tuningCodec) {
	fields(c, 2, &t.Ruleset)

	person := &t.Person
	fields(c, 4, &person.Walk, &person.Sprint, &person.Dash, &person.Acceleration)
	fields(c, 4, &person.DashTime, &person.RestTime, &person.Protection)
	fields(c, 4, &person.Stamina, &person.SprintCost, &person.DashCost, &person.StaminaGain, &person.Health, &person.Armour, &person.SpawnArmour)
	fields(c, 4, &person.ArmourShare, &person.SlopeDrag)
	fields(c, 1, &person.SpawnGun)

	for weapon := range WeaponCount {
		if Ruleset(Original).holdable(weapon) {
			t.Guns[weapon].store(c)
		}
	}

	t.Grenade.Blast.store(c)
	fields(c, 4, &t.Grenade.Speed, &t.Grenade.Drag)
	fields(c, 4, &t.Grenade.Fuse, &t.Grenade.Interval)
	fields(c, 4, &t.Grenade.AtSpawn, &t.Grenade.Most)

	t.Truck.store(c)

	for ground := range terrain.Mud + 1 {
		fields(c, 4, &t.Grounds[ground].Grip, &t.Grounds[ground].Pace)
	}
	fields(c, 4, &t.Water.Grip, &t.Water.Pace)
	fields(c, 4, &t.Pickups.Health, &t.Pickups.Armour, &t.Pickups.Grenades)
	fields(c, 4, &t.Pickups.Return)
	fields(c, 4, &t.Round.WarmUp, &t.Round.Deathmatch, &t.Round.Results, &t.Round.Respawn)
	fields(c, 4, &t.Round.KillsAPlayer, &t.Round.MinKills)
	fields(c, 4, &t.Raid.Time, &t.Raid.AttackerRespawn, &t.Raid.DefenderRespawn, &t.Raid.Winch, &t.Raid.Return)
	fields(c, 4, &t.Raid.DragPace, &t.Raid.LoadedPace)

	if c.Has(Arsenal) {
		t.storeArsenal(c)
	}
	if c.Has(Vehicles) {
		t.GunTruck.store(c)
		t.Buggy.store(c)
	}
	if c.Has(Matches) {
		t.storeMatches(c)
	}
}

func (t *Tuning) storeArsenal(c *tuningCodec) {
	for weapon := range WeaponCount {
		if !Ruleset(Arsenal).holdable(weapon) {
			continue
		}
		g := &t.Guns[weapon]
		if !Ruleset(Original).holdable(weapon) {
			g.store(c)
		}
		fields(c, 4, &g.Price)
		fields(c, 1, &g.Burst)
		fields(c, 4, &g.Pierce)
		fields(c, 4, &g.Scope)
		g.Blast.store(c)
	}
	fields(c, 4, &t.Person.SteadyPace)
	fields(c, 4, &t.Grenade.SmokeRadius, &t.Grenade.FlashRadius)
	fields(c, 4, &t.Grenade.SmokeTime, &t.Grenade.FlashTime, &t.Pickups.DropTime)
}

func (t *Tuning) storeMatches(c *tuningCodec) {
	bomb, money := &t.Bomb, &t.Money
	fields(c, 1, &t.Match.FriendlyFire)
	fields(c, 4, &t.Match.Results, &t.Solo.Time, &t.Solo.GunGameTime)
	fields(c, 4, &t.Solo.Kills, &t.Raid.Wins, &bomb.Wins)
	bomb.Blast.store(c)
	fields(c, 4, &bomb.Freeze, &bomb.Time, &bomb.BuyTime, &bomb.Plant, &bomb.Defuse, &bomb.QuickDefuse, &bomb.Fuse)
	fields(c, 4, &money.Start, &money.Most, &money.Kill, &money.Objective, &money.Win, &money.Loss, &money.Streak, &money.Armour, &money.Defuser)
}

func (truck *TruckTuning) store(c *tuningCodec) {
	truck.Blast.store(c)
	fields(c, 4, &truck.Health)
	fields(c, 4, &truck.Top, &truck.Reverse, &truck.Engine, &truck.Brake, &truck.Rolling, &truck.Grip, &truck.DriftGrip, &truck.TurnRadius)
	fields(c, 4, &truck.SteerRate)
	fields(c, 4, &truck.SafeSpeed)
	fields(c, 4, &truck.RammingDamage, &truck.CrashDamage)
	fields(c, 4, &truck.RiderShare)
	fields(c, 4, &truck.WreckTime, &truck.IdleTime)
}

func (g *GunTuning) store(c *tuningCodec) {
	fields(c, 4, &g.Damage, &g.Pellets)
	fields(c, 4, &g.Speed, &g.Range)
	fields(c, 4, &g.Interval, &g.Reload)
	fields(c, 4, &g.Magazine, &g.Spare)
	fields(c, 1, &g.Automatic, &g.Bounces)
	fields(c, 2, &g.Spread, &g.MoveSpread, &g.Recoil, &g.MaxRecoil, &g.Recovery)
	fields(c, 4, &g.Kick, &g.Impulse)
	fields(c, 4, &g.Pace)
}

func (b *BlastTuning) store(c *tuningCodec) {
	fields(c, 4, &b.Damage)
	fields(c, 4, &b.Radius, &b.Speed)
}

// tuningCodec appends fields to data or, if it is reading, takes them from its front.
type tuningCodec struct {
	Ruleset
	data    []byte
	reading bool
}

// fields writes or reads little-endian numbers of one width.
func fields[T ~uint8 | ~uint16 | ~uint32 | ~int32](c *tuningCodec, width int, values ...*T) {
	for _, value := range values {
		var word [4]byte
		if c.reading {
			c.data = c.data[copy(word[:width], c.data):]
			*value = T(binary.LittleEndian.Uint32(word[:]))
		} else {
			binary.LittleEndian.PutUint32(word[:], uint32(*value))
			c.data = append(c.data, word[:width]...)
		}
	}
}

// MaxTuningBytes is the room that recordings, saved games and the network have for a tuning.
const MaxTuningBytes = 4096

// Encode returns the tuning as it is sent, stored and signed. A tuning has one encoding, so this undoes UnmarshalBinary exactly.
func (t *Tuning) Encode() []byte {
	c := tuningCodec{Ruleset: t.Ruleset}
	t.store(&c)
	return c.data
}

// RulesetOf returns the ruleset that an encoded tuning names, known or not, or 0 if it is too short to name one.
func RulesetOf(tuning []byte) Ruleset {
	if len(tuning) < 2 {
		return 0
	}
	return Ruleset(binary.LittleEndian.Uint16(tuning))
}

// UnmarshalBinary reads a tuning of any ruleset up to Latest, and validates it.
func (t *Tuning) UnmarshalBinary(data []byte) error {
	read := Tuning{Ruleset: RulesetOf(data)}
	if err := read.Ruleset.check(); err != nil {
		return err
	}
	if want := len(read.Encode()); len(data) != want {
		return fmt.Errorf("the tuning has %d bytes, and that of ruleset %d has %d", len(data), read.Ruleset, want)
	}
	read.store(&tuningCodec{Ruleset: read.Ruleset, data: data, reading: true})
	if err := read.Validate(); err != nil {
		return err
	}
	*t = read
	return nil
}
