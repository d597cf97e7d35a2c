PREFIX ?= /usr/local
all: t
install: all
	@cp t $(PREFIX)/bin
