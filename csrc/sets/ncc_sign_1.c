#define SET_1
#define INSTANCE nccsign_instance_1
#include "scheme/instantiate.h"
