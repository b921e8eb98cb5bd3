// The functions of ringmaster.h and ringmaster_engine.h.
using System;
using System.Runtime.InteropServices;

namespace Ringmaster.Native
{
    internal static unsafe class Functions
    {
        private const string Sdk = "ringmaster";
        private const string Engine = "ringmaster-engine";
        private const CallingConvention Cdecl = CallingConvention.Cdecl;

        [DllImport(Sdk, CallingConvention = Cdecl)]
        public static extern IntPtr rm_connect(byte* address, rm_options* options);

        [DllImport(Sdk, CallingConvention = Cdecl)]
        public static extern void rm_disconnect(IntPtr client);

        [DllImport(Sdk, CallingConvention = Cdecl)]
        public static extern Status rm_set_token(IntPtr client, byte* token);

        [DllImport(Sdk, CallingConvention = Cdecl)]
        public static extern void rm_pump(IntPtr client);

        [DllImport(Sdk, CallingConvention = Cdecl)]
        public static extern Status rm_flush(IntPtr client, uint timeout_ms);

        [DllImport(Sdk, CallingConvention = Cdecl)]
        public static extern byte rm_is_connected(IntPtr client);

        [DllImport(Sdk, CallingConvention = Cdecl)]
        public static extern byte* rm_current_address(IntPtr client);

        [DllImport(Sdk, CallingConvention = Cdecl)]
        public static extern byte* rm_last_error(IntPtr client);

        [DllImport(Sdk, CallingConvention = Cdecl)]
        public static extern rm_event* rm_next_event(IntPtr client);

        [DllImport(Sdk, CallingConvention = Cdecl)]
        public static extern IntPtr rm_open(IntPtr client, rm_encounter_options* options);

        [DllImport(Sdk, CallingConvention = Cdecl)]
        public static extern Status rm_close(IntPtr fight, Outcome outcome);

        [DllImport(Sdk, CallingConvention = Cdecl)]
        public static extern Status rm_step(IntPtr fight, long game_time_ms);

        [DllImport(Sdk, CallingConvention = Cdecl)]
        public static extern uint rm_frames_behind(IntPtr fight);

        [DllImport(Sdk, CallingConvention = Cdecl)]
        public static extern Status rm_add_player(
            IntPtr fight, uint id, byte* name, float max_health);

        [DllImport(Sdk, CallingConvention = Cdecl)]
        public static extern Status rm_add_player_with(IntPtr fight, uint id, rm_player* player);

        [DllImport(Sdk, CallingConvention = Cdecl)]
        public static extern Status rm_add_ally(IntPtr fight, uint id, rm_ally* ally);

        [DllImport(Sdk, CallingConvention = Cdecl)]
        public static extern Status rm_spawn(IntPtr fight, uint id, byte* type, Vec3 position);

        [DllImport(Sdk, CallingConvention = Cdecl)]
        public static extern Status rm_spawn_at_level(
            IntPtr fight, uint id, byte* type, Vec3 position, uint level);

        [DllImport(Sdk, CallingConvention = Cdecl)]
        public static extern Status rm_remove(IntPtr fight, uint id);

        [DllImport(Sdk, CallingConvention = Cdecl)]
        public static extern Status rm_set_actor(
            IntPtr fight, uint id, Vec3 position, float health);

        [DllImport(Sdk, CallingConvention = Cdecl)]
        public static extern Status rm_set_actors(IntPtr fight, rm_actor* actors, UIntPtr count);

        [DllImport(Sdk, CallingConvention = Cdecl)]
        public static extern Status rm_set_facing(IntPtr fight, uint id, Vec3 forward);

        [DllImport(Sdk, CallingConvention = Cdecl)]
        public static extern Status rm_set_difficulty(IntPtr fight, uint player, double difficulty);

        [DllImport(Sdk, CallingConvention = Cdecl)]
        public static extern Status rm_request_attack(IntPtr fight, uint enemy);

        [DllImport(Sdk, CallingConvention = Cdecl)]
        public static extern Status rm_request_pursue(IntPtr fight, uint enemy);

        [DllImport(Sdk, CallingConvention = Cdecl)]
        public static extern Status rm_withdraw(IntPtr fight, uint enemy);

        [DllImport(Sdk, CallingConvention = Cdecl)]
        public static extern Status rm_set_target(IntPtr fight, uint enemy, uint player);

        [DllImport(Sdk, CallingConvention = Cdecl)]
        public static extern Status rm_player_hurt(
            IntPtr fight, uint player, uint enemy, byte* attack, float damage);

        [DllImport(Sdk, CallingConvention = Cdecl)]
        public static extern Status rm_enemy_hurt(
            IntPtr fight, uint enemy, uint player, float damage);

        [DllImport(Sdk, CallingConvention = Cdecl)]
        public static extern Status rm_adjust_threat(
            IntPtr fight, uint enemy, uint player, float factor, float amount);

        [DllImport(Sdk, CallingConvention = Cdecl)]
        public static extern Status rm_stun(IntPtr fight, uint enemy, uint duration_ms);

        [DllImport(Sdk, CallingConvention = Cdecl)]
        public static extern Status rm_taunt(
            IntPtr fight, uint enemy, uint player, uint duration_ms);

        [DllImport(Sdk, CallingConvention = Cdecl)]
        public static extern Status rm_slot_blocked(IntPtr fight, uint enemy);

        [DllImport(Sdk, CallingConvention = Cdecl)]
        public static extern Status rm_target_unreachable(
            IntPtr fight, uint enemy, uint duration_ms);

        [DllImport(Sdk, CallingConvention = Cdecl)]
        public static extern Status rm_set_ground(IntPtr fight, Vec3 position, Ground ground);

        [DllImport(Sdk, CallingConvention = Cdecl)]
        public static extern Status rm_take_turn(IntPtr fight, uint enemy);

        [DllImport(Sdk, CallingConvention = Cdecl)]
        public static extern rm_order* rm_order_for(IntPtr fight, uint enemy);

        [DllImport(Sdk, CallingConvention = Cdecl)]
        public static extern UIntPtr rm_changed_orders(
            IntPtr fight, rm_order** orders, UIntPtr room);

        [DllImport(Sdk, CallingConvention = Cdecl)]
        public static extern rm_capacity* rm_capacity_of(IntPtr fight, uint player);

        [DllImport(Sdk, CallingConvention = Cdecl)]
        public static extern Phase rm_phase_of(IntPtr fight);

        [DllImport(Sdk, CallingConvention = Cdecl)]
        public static extern rm_attack* rm_begin_attack(IntPtr fight, uint enemy);

        [DllImport(Sdk, CallingConvention = Cdecl)]
        public static extern Status rm_end_attack(IntPtr fight, uint enemy);

        [DllImport(Sdk, CallingConvention = Cdecl)]
        public static extern Status rm_enable_attack(
            IntPtr fight, uint enemy, byte* attack, byte enabled);

        [DllImport(Sdk, CallingConvention = Cdecl)]
        public static extern Status rm_decline_attack(IntPtr fight, uint enemy, uint duration_ms);

        [DllImport(Sdk, CallingConvention = Cdecl)]
        public static extern Status rm_report_attack(
            IntPtr fight, uint enemy, byte* attack, uint player);

        [DllImport(Sdk, CallingConvention = Cdecl)]
        public static extern byte* rm_explain(IntPtr fight, uint enemy, byte* text, UIntPtr size);

        [DllImport(Sdk, CallingConvention = Cdecl)]
        public static extern Status rm_report(IntPtr client, rm_result* result, ulong* request);

        [DllImport(Sdk, CallingConvention = Cdecl)]
        public static extern Status rm_predict(
            IntPtr client, rm_question* question, ulong* request);

        [DllImport(Sdk, CallingConvention = Cdecl)]
        public static extern Status rm_generate(IntPtr client, rm_wish* wish, ulong* request);

        [DllImport(Sdk, CallingConvention = Cdecl)]
        public static extern Status rm_ask_profile(
            IntPtr client, byte* player, ProfileAction action, ulong* request);

        [DllImport(Sdk, CallingConvention = Cdecl)]
        public static extern Status rm_keep_results(IntPtr client, byte* path);

        [DllImport(Sdk, CallingConvention = Cdecl)]
        public static extern UIntPtr rm_save_results(IntPtr client, IntPtr bytes, UIntPtr room);

        [DllImport(Sdk, CallingConvention = Cdecl)]
        public static extern Status rm_restore_results(IntPtr client, IntPtr bytes, UIntPtr size);

        [DllImport(Sdk, CallingConvention = Cdecl)]
        public static extern Status rm_decide(
            IntPtr client, rm_battle* battle, double strength, ulong* request);

        [DllImport(Engine, CallingConvention = Cdecl)]
        public static extern IntPtr rm_engine_start(
            rm_engine_options* options, byte* error, UIntPtr error_size);

        [DllImport(Engine, CallingConvention = Cdecl)]
        public static extern void rm_engine_stop(IntPtr engine);
    }
}
