CPPFLAGS += -Iinclude -DSIZEOF_LONG=8 -MMD -MP
CFLAGS += -O2 -g -Wall -Wextra -Werror -pipe
LDLIBS = -lm

library_objects = src/add.o src/norm.o

tally: src/main.o libtally.a
	$(CC) $(LDFLAGS) -o $@ $^ $(LDLIBS)

libtally.a: $(library_objects)
	$(AR) rcs $@ $^

-include src/*.d
