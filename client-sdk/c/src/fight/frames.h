#pragma once

#include "fight/state.h"

/* Sends all the unsent steps as one frame. */
void send_frame(rm_encounter *fight);
