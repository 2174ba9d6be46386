#define SET_SNTRUP653
#define SCHEME nccsign_sntrup653
#include "schemes/sntrup/instantiate.inc"
