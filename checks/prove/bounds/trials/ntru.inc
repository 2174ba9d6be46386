#include "checks/prove/bounds/trials/common.inc"

static void try_rules(void) {
    TRY(look_up(V8, drawn(8, FROM_TO(-1, 17))));
    TRY(shift_each_left(V32, drawn(32, AT_MOST(32))));
    TRY(shift_each_right(V32, drawn(32, AT_MOST(32))));
}
