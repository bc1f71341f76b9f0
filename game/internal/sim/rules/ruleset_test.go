package rules

import (
	"errors"
	"fmt"
	"hash/crc32"
	"reflect"
	"slices"
	"strings"
	"testing"

	"hypersomnia/game/internal/sim/arena"
	"hypersomnia/physics"
)

// leaves calls visit with the path and the value of each number in a struct.
func leaves(path string, v reflect.Value, visit func(path string, v reflect.Value)) {
	switch v.Kind() {
	case reflect.Struct:
		for i := range v.NumField() {
			leaves(path+"."+v.Type().Field(i).Name, v.Field(i), visit)
		}
	case reflect.Array:
		for i := range v.Len() {
			leaves(fmt.Sprintf("%s[%d]", path, i), v.Index(i), visit)
		}
	default:
		visit(path, v)
	}
}

func TestTheLatestRulesetStoresEveryFieldOfTheTuningInFull(t *testing.T) {
	tuning, back := Tuning{}, Tuning{Ruleset: Latest}
	leaves("", reflect.ValueOf(&tuning).Elem(), func(_ string, v reflect.Value) { v.Set(reflect.ValueOf(-3).Convert(v.Type())) })
	tuning.Ruleset = Latest
	for w := range WeaponCount {
		if !Latest.holdable(w) {
			tuning.Guns[w] = GunTuning{}
		}
	}
	data, stored := tuning.Encode(), map[string]reflect.Value{}
	back.store(&tuningCodec{Ruleset: Latest, data: data, reading: true})
	leaves("", reflect.ValueOf(back), func(path string, v reflect.Value) { stored[path] = v })
	leaves("", reflect.ValueOf(tuning), func(path string, v reflect.Value) {
		if !v.Equal(stored[path]) {
			t.Errorf("Tuning%s is missing from tuning_codec.go, or is too narrow there", path)
		}
	})
	if len(data) > MaxTuningBytes {
		t.Errorf("the tuning has %d bytes", len(data))
	}
}

func TestASetupKeepsOnlyWhatItsRulesetStores(t *testing.T) {
	m := brawl(t, Raid).Setup.Map
	for ruleset := Ruleset(1); ruleset <= Latest; ruleset++ {
		tuning := DefaultTuning()
		tuning.Ruleset, tuning.Person.SpawnGun, tuning.Guns[Ramming].Damage = ruleset, Rifle, 5
		for mode := range ModeCount + 1 {
			setup, err := NewSetup(m, mode, 1, tuning)
			if known := slices.Contains(ruleset.Modes(), mode); known == (err != nil && strings.HasPrefix(err.Error(), "there is no ")) {
				t.Errorf("%s in ruleset %d: %v", mode, ruleset, err)
			} else if err == nil && (setup.Tuning.Guns[Ramming].Damage != 0 || setup.Tuning.Ruleset != ruleset) {
				t.Errorf("ruleset %d plays with %+v", ruleset, setup.Tuning)
			}
		}
	}
	if _, err := NewSetup(m, Deathmatch, 1, Tuning{Ruleset: Latest + 1}); !errors.Is(err, ErrNewer) {
		t.Errorf("a newer ruleset: %v", err)
	}
}

func TestReleasedStoresKeepTheirLayout(t *testing.T) {
	for kind, want := range map[reflect.Type]uint32{
		reflect.TypeFor[MatchState]():   0x423fce08,
		reflect.TypeFor[Player]():       0xac20d6ee,
		reflect.TypeFor[Profile]():      0x4aa03056,
		reflect.TypeFor[Truck]():        0x82cd01f1,
		reflect.TypeFor[Bullet]():       0x728abc24,
		reflect.TypeFor[Grenade]():      0xd7a612f8,
		reflect.TypeFor[Core]():         0x252d9915,
		reflect.TypeFor[physics.Body](): 0x3a0ca558,
	} {
		sum := crc32.NewIEEE()
		leaves("", reflect.Zero(kind), func(path string, v reflect.Value) { fmt.Fprintln(sum, path, v.Kind()) })
		if sum.Sum32() != want {
			t.Errorf("the fields of %s now sum to %#x, and recordings hold their bytes: put new fields in a new store", kind, sum.Sum32())
		}
	}
}

func TestEveryRowOfTheTablesIsFilledIn(t *testing.T) {
	names := map[string]bool{"": true}
	for w := range WeaponCount {
		row := weapons[w]
		if names[row.name] || row.since == 0 || !Latest.HasWeapon(w) || w.Held() != (row.gun != GunTuning{}) {
			t.Errorf("weapon %d needs a name of its own, a feature and, if it is held, a Pace: %+v", w, row)
		}
		names[row.name] = true
	}
	for m := range ModeCount {
		info := m.Info()
		texts := slices.Concat([]string{info.Title, info.About}, info.Goals[:], info.Duties[arena.Metropolis:])
		if parsed, _ := ParseMode(info.Name); parsed != m || slices.Contains(texts, "") || info.since == 0 || info.rules == nil ||
			!slices.Contains(arena.BuiltinNames(), info.Map) || (len(info.Needs) > 0) != (info.unplayable != "") {
			t.Errorf("mode %d lacks something: %+v", m, info)
		}
	}
	for k := range EventKindCount {
		if k != talliedEnd && k.Earshot() == 0 && !k.NeedsConfirmation() {
			t.Errorf("event kind %d has no row", k)
		}
	}
}
