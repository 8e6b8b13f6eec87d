AM_CPPFLAGS = -I$(srcdir)/include

lib_LTLIBRARIES = libtally.la
libtally_la_SOURCES = src/add.c src/norm.c
libtally_la_LDFLAGS = -version-info 1:0:0 -no-undefined -export-symbols-regex '^tally_[acn]'

bin_PROGRAMS = tally tally-static
tally_SOURCES = src/main.c
tally_LDADD = libtally.la
tally_static_SOURCES = src/main.c
tally_static_LDADD = libtally.la
tally_static_LDFLAGS = -static
