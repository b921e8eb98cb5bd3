#include "enemies/released.h"

#include "fight/orders.h"
#include "link/link.h"
#include "support/wrap.h"

static bool is_released;
static int later_fields, memories;

void sdk_keep_to_released(bool released)
{
    is_released = released;
    later_fields = memories = 0;
}

int sdk_later_fields_heard(void)
{
    return later_fields + memories;
}

int sdk_memories_heard(void)
{
    return memories;
}

/* The SDK sends a 0.1.0 daemon nothing newer. */
WRAP(void, note_features, (struct link * link, const Pb__Welcome *welcome))
{
    REAL(note_features)(link, welcome);
    link->is_older |= is_released;
}

WRAP(size_t, link_send, (struct link * link, const Pb__ClientMessage *message))
{
    if (is_released && message->body_case == PB__CLIENT_MESSAGE__BODY_OPEN)
        message->open->revision = 0;
    return REAL(link_send)(link, message);
}

WRAP(void, apply_orders, (rm_encounter * fight, const Pb__Orders *orders))
{
    memories += (int)orders->n_memories;
    for (size_t i = 0; i < orders->n_enemies; i++)
        later_fields += (orders->enemies[i]->pace != 0) + (orders->enemies[i]->arrival_radius != 0);
    REAL(apply_orders)(fight, orders);
}
