// How a player comes to a fight. Zero or null means the default.
using System;
using System.Collections.Generic;
using Ringmaster.Native;

namespace Ringmaster
{
    /// <summary>
    /// Something that the game knows before a fight, such as a class or a floor. A context is up to
    /// 16 of them, each name once. Names and words have 1 to 63 bytes, and ignore ASCII case.
    /// </summary>
    public readonly struct Fact
    {
        public Fact(string name, string word)
        {
            Name = name;
            Word = word ?? throw new ArgumentNullException(nameof(word));
            Number = 0;
        }

        public Fact(string name, double number)
        {
            Name = name;
            Word = null;
            Number = number;
        }

        public string Name { get; }
        /// <summary>Null for a number.</summary>
        public string Word { get; }
        /// <summary>Within 1e12 of 0.</summary>
        public double Number { get; }

        internal static unsafe rm_fact* ToNative(
            IReadOnlyList<Fact> facts, Scratch scratch, out UIntPtr count)
        {
            int length = facts?.Count ?? 0;
            var list = (rm_fact*)scratch.Take(checked(length * sizeof(rm_fact)));
            for (int i = 0; i < length; i++)
                list[i] = new rm_fact
                {
                    name = scratch.Text(facts[i].Name),
                    word = scratch.Text(facts[i].Word),
                    number = facts[i].Number,
                };
            count = (UIntPtr)length;
            return list;
        }
    }

    public sealed class Member
    {
        /// <summary>Their part of Party. Default: an equal part.</summary>
        public double Strength { get; set; }
        /// <summary>As a share of their maximum. Default: unknown, which counts as 1.</summary>
        public double StartHealth { get; set; }
        public IReadOnlyList<Fact> Context { get; set; }

        internal static unsafe rm_member* ToNative(
            IReadOnlyList<Member> members, Scratch scratch, out UIntPtr count)
        {
            int length = members?.Count ?? 0;
            var list = (rm_member*)scratch.Take(checked(length * sizeof(rm_member)));
            for (int i = 0; i < length; i++)
            {
                Member member = members[i] ?? throw new ArgumentException($"Members[{i}] is null");
                var native = new rm_member
                {
                    size = (UIntPtr)sizeof(rm_member),
                    strength = member.Strength,
                    start_health = member.StartHealth,
                };
                native.context = Fact.ToNative(member.Context, scratch, out native.context_count);
                list[i] = native;
            }
            count = (UIntPtr)length;
            return list;
        }
    }
}
