# Builds Flare with Ringmaster in it, and the harness that measures it. scripts/flare runs this in
# build/flare, where Flare's own files are in source/.
here := $(dir $(lastword $(MAKEFILE_LIST)))
sdk := $(abspath ../client-sdk/c)

CPPFLAGS := -MMD -I. -isystem source/src -I$(here)glue -I$(here)../../client-sdk/c/include \
    $(shell pkg-config --cflags sdl2)
CXXFLAGS := -std=c++98 -fno-exceptions -O1
warnings := -Wall -Wextra -Wshadow
LDLIBS := $(shell pkg-config --libs sdl2 SDL2_image SDL2_mixer SDL2_ttf) \
    -L$(sdk) -Wl,-rpath,$(sdk) -lringmaster

hooked := $(sort $(shell awk '/^[^\#]/ { print $$1 }' $(here)glue/hooks))
flare := $(filter-out Platform% main.cpp,$(notdir $(wildcard source/src/*.cpp)))
shared := $(flare:%.cpp=objects/%.o)

all: flare harness

flare: $(shared) objects/main.o
	$(CXX) -o $@ $^ $(LDLIBS)

# The harness watches PowerManager::activate and Entity::takeHit from outside.
harness: $(shared) objects/harness.o
	$(CXX) -o $@ $^ $(LDLIBS) -Wl,--wrap=_ZN12PowerManager8activateEmP9StatBlockRK6FPoint \
	    -Wl,--wrap=_ZN6Entity7takeHitER6Hazard

# Every file of Flare's includes this, and parsing it is most of the build.
common.h.gch:
	mkdir -p objects hooked
	echo '#include "CommonIncludes.h"' >common.h
	$(CXX) $(CPPFLAGS) $(CXXFLAGS) -o $@ common.h

hooked/%.cpp: source/src/%.cpp $(here)glue/hooks | common.h.gch
	awk -v file=$*.cpp 'NR == FNR { if ($$1 == file) { at = $$2; $$1 = $$2 = ""; call[at] = $$0 }; next } \
	    { print } FNR in call { print call[FNR] }' $(here)glue/hooks $< >$@

$(hooked:%.cpp=objects/%.o): objects/%.o: hooked/%.cpp
	$(CXX) $(CPPFLAGS) $(CXXFLAGS) -include director.h -c -o $@ $<

objects/%.o: source/src/%.cpp | common.h.gch
	$(CXX) $(CPPFLAGS) $(CXXFLAGS) -include common.h -c -o $@ $<

objects/%.o: $(here)measure/%.cpp hooked/main.cpp
	$(CXX) $(CPPFLAGS) $(CXXFLAGS) $(warnings) -c -o $@ $<

-include $(wildcard objects/*.d)
