# Types that several messages use.

	# Team is a side in a match.
	enum:Team
	Nobody
	Red
	Blue  # defends

	# Input is what a player holds down during one tick.
	message:Input
	sbyte:MoveX:-1..1
	sbyte:MoveY:-1..1
	ushort:Aim:0..4095  # a full turn is 4096
	bool:Fire
	bool:Sprint
