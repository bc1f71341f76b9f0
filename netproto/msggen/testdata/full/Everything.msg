300

// Numbers.
sbyte:Tiny
ubyte:Byte
short:Short
ushort:Ushort
long:Long
ulong:Ulong
int:Health:-20..100
int:Constant:7..7
long:Wide:-9223372036854775808..9223372036854775806
ulong:High:18446744073709551610..18446744073709551615
varint:Varint
varuint:Gap:0..1000:3
varlong:Varlong
varulong:Varulong:5
float:Float
double:Double
float:Volume:0..1:0.01
double:Heading:-3.2..3.2:0.001

Team:Team
string:Name:<=16
bytes:Blob
bytes:Key:32
repeat:short:Corners:4:-100..100
repeat:string:Tags:<=3:<=8
repeat:repeat:bool:Grid:<=4:<=5

if:Team==Red|Blue
  Loadout:Loadout
  if:Health<=0
    byte:RespawnSeconds:1..10
else
  string:Watching

  message:Loadout
  repeat:Slot:Slots:<=4

    message:Slot
    byte:Weapon:0..5
    repeat:ushort:Magazines:<=3
