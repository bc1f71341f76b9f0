package rules

import (
	"hypersomnia/cosmos/fixed"
	"hypersomnia/game/internal/sim/arena"
	"hypersomnia/physics"
)

// Points for the scoreboard.
const (
	killPoints    = 100
	assistPoints  = 40
	wreckPoints   = 50
	bombPoints    = 150
	extractPoints = 300
)

// Hostile reports whether two players are enemies. Spectators have none.
func (w *World) Hostile(a, b PlayerID) bool {
	one, other := w.Player(a).Team, w.Player(b).Team
	return one != arena.NoTeam && other != arena.NoTeam && (one != other || w.Setup.info.Solo && a != b)
}

// byEnemy and byFriend go by the team that the attacker had when they struck.
func (w *World) byEnemy(victim PlayerID, blow Event) bool {
	if w.Setup.info.Solo {
		return blow.Player != Nobody && blow.Player != victim
	}
	return blow.Team == w.Player(victim).Team.Opponent()
}

func (w *World) byFriend(victim PlayerID, blow Event) bool {
	return !w.Setup.info.Solo && blow.Team == w.Player(victim).Team && blow.Player != victim
}

// vulnerable reports whether a blow can harm a player.
func (w *World) vulnerable(victim PlayerID, blow Event) bool {
	p := w.Player(victim)
	return p.Alive() && w.Match().Phase != Results && w.Tick() >= p.ProtectedTo &&
		(w.Setup.Tuning.Match.FriendlyFire != 0 || !w.byFriend(victim, blow))
}

// hurt deals a blow, described as an event with its attacker, weapon and Amount, and reports whether it did any harm.
func (w *World) hurt(victim PlayerID, blow Event) bool {
	if blow.Amount <= 0 || !w.vulnerable(victim, blow) {
		return false
	}
	p := w.players.Edit(int(victim))
	if pos, _ := w.Place(victim); p.Status == Walking && w.Setup.Sheltered(pos, blow.From) {
		blow.Amount -= blow.Amount / 2
	}
	absorbed := min(w.Setup.Tuning.Person.ArmourShare.Of(blow.Amount), int32(p.Armour))
	w.noteHarm(victim, blow, min(blow.Amount, absorbed+int32(p.Health)))
	p.Armour -= int16(absorbed)
	p.Health = int16(max(int32(p.Health)-(blow.Amount-absorbed), 0))
	blow.Kind, blow.Victim, blow.Friendly = Hit, victim, w.byFriend(victim, blow)
	w.emit(blow)
	if p.Health == 0 {
		w.kill(victim, blow)
	}
	return true
}

// kill scores only in a round: what happens in the warm-up doesn't count.
func (w *World) kill(victim PlayerID, blow Event) {
	m, p := w.match.Edit(0), w.players.Edit(int(victim))
	w.withdraw(victim)
	p.Killer, p.KilledBy, p.RespawnAt = blow.Player, blow.Weapon, m.Tick+w.respawnTime(p.Team)
	blow.Kind, blow.Victim, blow.Pos, blow.Friendly = Kill, victim, p.Fell, w.Has(Matches) && w.byFriend(victim, blow)
	w.emit(blow)
	m.Stats.Kills++
	if w.Has(Matches) {
		*w.weaponKills.Edit(int(blow.Weapon))++
		w.creditAssist(victim, blow)
	}
	if w.Has(Arsenal) {
		w.dropGuns(victim)
	}
	if m.Phase == Playing {
		p.Score.Deaths++
		w.Setup.mode.scoreKill(w, victim, blow)
	}
}

// award credits whoever caused an event, unless they have since left their team.
func (w *World) award(deed Event, gain Score) {
	if p := w.Player(deed.Player); p.Status != Absent && p.Team == deed.Team && w.Match().Phase == Playing {
		score := &w.players.Edit(int(deed.Player)).Score
		score.Kills += gain.Kills
		score.Points += gain.Points
	}
}

// damageTruck wrecks a truck that has no health left, and everybody aboard with it.
func (w *World) damageTruck(id TruckID, blow Event) {
	friendly := blow.Player != Nobody && blow.Team == w.TruckTeam(id) && !w.Setup.info.Solo
	if w.trucks.Get(int(id)).Health <= 0 || blow.Amount <= 0 || friendly && w.Setup.Tuning.Match.FriendlyFire == 0 || w.Match().Phase == Results {
		return
	}
	truck, t := w.trucks.Edit(int(id)), w.Setup.Vehicle(id).Tuning
	if truck.Health = max(truck.Health-blow.Amount, 0); truck.Health > 0 {
		return
	}
	truck.ReturnAt = w.Tick() + t.WreckTime
	if attacker := w.Player(blow.Player); truck.Aboard() > 0 && !friendly && (attacker.Status != Riding || attacker.Truck != id || !w.Setup.info.Solo) {
		w.award(blow, Score{Points: wreckPoints})
	}
	fire := Event{Player: blow.Player, Team: blow.Team, Weapon: TruckFire, Pos: w.TruckBody(id).Pos, Serial: truck.Body.Generation<<8 | uint32(id), Pellet: 31}
	for _, rider := range truck.Riders {
		if rider != Nobody {
			w.kill(rider, fire)
		}
	}
	w.blasts = append(w.blasts, blast{fire, t.Blast, truck.Body})
	fire.Kind, fire.Amount = Wrecked, int32(id)
	w.emit(fire)
}

// crash reports a collision, and lets a truck in it do and take damage.
func (w *World) crash(c *physics.Contact) {
	const audible = 3 * fixed.Metre
	a, b := w.Bodies.Get(c.A), w.Bodies.Get(c.B)
	if c.Speed < audible || a == nil || b == nil && c.B != noBody {
		return
	}
	// Rollbacks move a collision by a tick or two, so its name holds only a coarse time.
	e := Event{Kind: Crash, Player: Nobody, Pos: c.Point, Amount: int32(c.Speed), Serial: uint32(w.Tick())/16<<20 ^ c.A.Slot<<10 ^ c.B.Slot}
	switch {
	case b != nil && IsVehicle(b):
		w.ram(b, a, e)
		if IsVehicle(a) {
			w.ram(a, b, e)
		}
		e.Surface = Metal
	case IsVehicle(a):
		w.ram(a, b, e)
		e.Surface = Metal
	case !isPerson(a):
		e.Surface = w.surfaceOf(c.A)
	case b != nil && !isPerson(b):
		e.Surface = w.surfaceOf(c.B)
	default:
		return
	}
	w.emit(e)
}

// ram is a truck's half of a collision with another body, or with a wall if that is nil.
func (w *World) ram(truck, other *physics.Body, crash Event) {
	id := TruckID(truck.Owner)
	t := w.Setup.Vehicle(id).Tuning
	excess := func(speed fixed.Metres, rate int32) int32 {
		return int32(int64(speed-t.SafeSpeed) * int64(rate) / int64(fixed.Metre))
	}
	blow := crash
	blow.Weapon, blow.From, blow.Angle = Ramming, truck.Pos, truck.Angle
	if other == nil {
		blow.Amount = excess(fixed.Metres(crash.Amount), t.CrashDamage)
		w.damageTruck(id, blow)
		return
	}
	if driver := w.trucks.Get(int(id)).Riders[0]; driver != Nobody {
		blow.Player, blow.Team = driver, w.Player(driver).Team
	}
	switch {
	case IsVehicle(other):
		blow.Amount = excess(fixed.Metres(crash.Amount), t.CrashDamage)
		w.damageTruck(TruckID(other.Owner), blow)
	case isPerson(other) && blow.Player != Nobody:
		// Dashing into a parked truck is not being run over.
		blow.Amount = excess(min(fixed.Metres(crash.Amount), truck.Vel.Len()+fixed.Metre), t.RammingDamage)
		w.hurt(PlayerID(other.Owner), blow)
	}
}
