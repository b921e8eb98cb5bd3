# What reading Tiled's maps takes: XML, and decoding and unpacking layers.

folder = library_sources / 'libb64'
usage = ['-isystem', folder / 'include']
built = static_library('b64', folder / 'src/cdecode.c', c_args: [small, usage], kwargs: foreign)
b64 = declare_dependency(link_with: built, compile_args: usage)

# With no namespaces. Debian's security patches do not link without XML_DTD.
folder = library_sources / 'expat/expat/lib'
features = {'BYTEORDER': 1234, 'XML_DTD': 1, 'XML_MIN_SIZE': 1}
features += {
  'posix': {'XML_DEV_URANDOM': 1},
  'web': {'HAVE_ARC4RANDOM_BUF': 1},
}.get(platform, {})
configure_file(output: 'expat_config.h', configuration: features)
usage = ['-isystem', folder, '-DXML_STATIC']
sources = [folder / 'xmlparse.c', folder / 'xmlrole.c', folder / 'xmltok.c']
built = static_library('expat', sources, c_args: [small, usage], kwargs: foreign)
meson.override_dependency('expat', declare_dependency(link_with: built, compile_args: usage))

# Only inflate. The checksum's table is worked out at run time, and has no faster, larger form beside it.
folder = library_sources / 'zlib'
usage = ['-isystem', folder]
sources = []
foreach name : ['adler32', 'crc32', 'inffast', 'inflate', 'inftrees', 'zutil']
  sources += folder / name + '.c'
endforeach
built = static_library('z', sources, c_args: [small, '-DDYNAMIC_CRC_TABLE', '-DZ_TESTW=0'], kwargs: foreign)
meson.override_dependency('zlib', declare_dependency(link_with: built, compile_args: usage))

# Only decompression, with the switches of ZSTD_LIB_MINIFY in its lib/README.md.
folder = library_sources / 'libzstd/lib'
usage = ['-isystem', folder, '-DZSTDLIB_VISIBLE=', '-DZSTDERRORLIB_VISIBLE=']
sources = []
foreach name : ['entropy_common', 'error_private', 'fse_decompress', 'xxhash', 'zstd_common']
  sources += folder / 'common' / name + '.c'
endforeach
foreach name : ['huf_decompress', 'zstd_ddict', 'zstd_decompress', 'zstd_decompress_block']
  sources += folder / 'decompress' / name + '.c'
endforeach
features = [
  '-DDYNAMIC_BMI2=0',
  '-DHUF_FORCE_DECOMPRESS_X1',
  '-DXXH_NO_INLINE_HINTS',
  '-DZSTD_DISABLE_ASM',
  '-DZSTD_FORCE_DECOMPRESS_SEQUENCES_SHORT',
  '-DZSTD_NO_INLINE',
  '-DZSTD_NO_INTRINSICS',
  '-DZSTD_STRIP_ERROR_STRINGS',
  '-DZSTD_TRACE=0',
]
built = static_library('zstd', sources, c_args: [small, usage, features], kwargs: foreign)
meson.override_dependency('libzstd', declare_dependency(link_with: built, compile_args: usage))
