#include "link/platform.h"

#include <windows.h>

#include <bcrypt.h>

uint64_t steady_clock_ms(void)
{
    return GetTickCount64();
}

uint64_t fresh_bits(void)
{
    LARGE_INTEGER bits;
    if (BCryptGenRandom(NULL, (PUCHAR)&bits, sizeof bits, BCRYPT_USE_SYSTEM_PREFERRED_RNG) == 0)
        return (uint64_t)bits.QuadPart;
    QueryPerformanceCounter(&bits);
    return (uint64_t)bits.QuadPart ^ (uint64_t)GetCurrentProcessId() << 42;
}

static void CALLBACK run_work(PTP_CALLBACK_INSTANCE instance, void *work)
{
    (void)instance;
    ((struct thread_work *)work)->run(work);
}

bool run_on_thread(struct thread_work *work)
{
    /* The library stays loaded, since the game might unload it before the work is done. */
    static const char landmark = 0;
    HMODULE library;
    if (!GetModuleHandleExA(GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS | GET_MODULE_HANDLE_EX_FLAG_PIN,
                            &landmark, &library))
        return false;
    return TrySubmitThreadpoolCallback(run_work, work, NULL);
}
