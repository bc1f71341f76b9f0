package rules

import "hypersomnia/cosmos/fixed"

// Order is something that a player asks for once. It acts in the tick in which
// it first appears in their input, so repeating a lost input never repeats it.
type Order uint8

// The orders, besides those of Draw and Get. Their numbers are stored.
const (
	NoOrder Order = iota
	NextItem
	PreviousItem
	DropItem // the gun in hand
	DropBomb
	BuyArmour
	BuyDefuser

	drawOrders Order = 8
	getOrders  Order = 16
	// OrderCount is above every order.
	OrderCount = getOrders + MaxWeapons
)

// Draw returns the order to take a slot's contents in hand.
func Draw(slot uint8) Order { return drawOrders + Order(min(slot, NoSlot)) }

// Get returns the order to buy a weapon while World.Shopping, and otherwise to put it in the loadout.
func Get(weapon Weapon) Order { return getOrders + Order(weapon%MaxWeapons) }

// Weapon returns what the order gets, or NoWeapon.
func (o Order) Weapon() Weapon { return Weapon(max(o, getOrders) - getOrders) }

// OrderQueue turns orders, as fast as they are given, into one for each tick's input.
type OrderQueue struct {
	waiting fixed.Vector[Order, [16]Order]
	held    Order
	last    Order // that wasn't NoOrder
	ticks   Tick  // for which it has been held
}

// Push adds an order, unless 16 are waiting.
func (q *OrderQueue) Push(o Order) {
	if o != NoOrder {
		q.waiting.Push(o)
	}
}

// Next returns the order for this tick's input. Each is held long enough to survive
// two late inputs, and so is the NoOrder that parts equal ones.
func (q *OrderQueue) Next() Order {
	const hold = 3
	waiting := q.waiting.Items()
	q.ticks = min(q.ticks+1, hold)
	if done := q.ticks == hold; len(waiting) > 0 && waiting[0] != q.held && (done || q.held == NoOrder && waiting[0] != q.last) {
		q.held, q.last, q.ticks = waiting[0], waiting[0], 0
		q.waiting.Remove(0)
	} else if done && q.held != NoOrder {
		q.held, q.ticks = NoOrder, 0
	}
	return q.held
}

// obey carries out the order that a player has just given.
func (w *World) obey(id PlayerID, o Order) {
	switch p := w.Player(id); {
	case p.Status == Absent:
	case o >= getOrders && !w.Shopping():
		w.choose(id, o.Weapon())
	case !p.Alive():
	case o >= getOrders || o == BuyArmour || o == BuyDefuser:
		w.buy(id, o)
	case o >= drawOrders:
		w.switchTo(id, uint8(o-drawOrders))
	case o == NextItem:
		w.cycle(id, 1)
	case o == PreviousItem:
		w.cycle(id, SlotCount-1)
	case o == DropItem:
		w.throwAway(id)
	case o == DropBomb && w.Bomb().Carrier == id:
		w.dropBomb(w.placeAhead(id))
	}
}
