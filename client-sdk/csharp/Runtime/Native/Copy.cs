using System;
using System.Text;

namespace Ringmaster.Native
{
    /// <summary>Managed copies of what the C library owns.</summary>
    internal static unsafe class Copy
    {
        public static string Text(byte* text)
        {
            int length = 0;
            while (text[length] != 0)
                length++;
            return Encoding.UTF8.GetString(text, length);
        }

        public static string[] Texts(byte** texts, UIntPtr count)
        {
            var copies = new string[(int)count];
            for (int i = 0; i < copies.Length; i++)
                copies[i] = Text(texts[i]);
            return copies;
        }

        public static double[] Numbers(double* numbers, UIntPtr count)
        {
            if (count == UIntPtr.Zero)
                return Array.Empty<double>();
            var copies = new double[(int)count];
            for (int i = 0; i < copies.Length; i++)
                copies[i] = numbers[i];
            return copies;
        }

        public static uint[] Numbers(uint* numbers, UIntPtr count)
        {
            var copies = new uint[(int)count];
            for (int i = 0; i < copies.Length; i++)
                copies[i] = numbers[i];
            return copies;
        }

        public static Vec3[] Points(Vec3* points, UIntPtr count)
        {
            var copies = new Vec3[(int)count];
            for (int i = 0; i < copies.Length; i++)
                copies[i] = points[i];
            return copies;
        }
    }
}
