/* Opening encounters on the link, giving them their replies, and freeing them. */
#pragma once

#include "fight/on_wire.h"

void free_encounter(rm_encounter *fight);
void forget_stand_ins_refusals(rm_client *client);
bool send_open(rm_encounter *fight); /* if false, the fight is not on the wire */

/* For when the link has room. Each is false if it had nothing to do. */
bool open_next_encounter(rm_client *client);
bool send_next_frame(rm_client *client);

void handle_opened(rm_client *client, const Pb__Opened *opened);
rm_encounter *handle_orders(rm_client *client, const Pb__Orders *orders); /* whose; or NULL */
void handle_encounter_error(rm_encounter *fight, const Pb__Error *error);
