AC_INIT([mlpscope], [2.0.0])
AC_CONFIG_SRCDIR([src/main.c])
AC_CONFIG_AUX_DIR([build-aux])
AM_INIT_AUTOMAKE([foreign subdir-objects tar-ustar -Wall])
AM_SILENT_RULES([yes])

AC_PROG_CC
AM_PROG_AR
AC_PROG_RANLIB
PKG_PROG_PKG_CONFIG

AC_SEARCH_LIBS([exp], [m])
PKG_CHECK_MODULES([DEPS], [glib-2.0 >= 2.68 jansson zlib cairo fontconfig libsixel libarchive expat])
AC_SEARCH_LIBS([csv_parse], [csv], [], [AC_MSG_ERROR([libcsv is missing (Debian: libcsv-dev)])])

dnl A library is believed only once a call into it links.
AC_DEFUN([MLP_REQUIRE_LINK], [
  mlp_saved_libs=$LIBS
  LIBS="$$1_LIBS $LIBS"
  AC_CHECK_FUNC([$2], [], [AC_MSG_ERROR([$3])])
  LIBS=$mlp_saved_libs])

PKG_CHECK_MODULES([CURSES], [ncursesw], [], [CURSES_LIBS=-lncurses])
MLP_REQUIRE_LINK([CURSES], [setcchar], [ncurses with wide characters is missing (Debian: libncurses-dev)])
dnl alloc_pair came with ncurses 6.1. The curses that macOS itself provides is older.
MLP_REQUIRE_LINK([CURSES], [alloc_pair],
  [ncurses 6.1 or later is missing (macOS: brew install ncurses, then run ./bootstrap build)])

PKG_CHECK_MODULES([TEST], [cmocka vterm], [], [AC_MSG_WARN([make check needs cmocka and libvterm])])

AC_ARG_ENABLE([werror], [AS_HELP_STRING([--enable-werror], [treat warnings as errors])])
AS_IF([test "$enable_werror" = yes], [WERROR=-Werror])
AC_SUBST([WERROR])

AC_ARG_WITH([zsh-completion-dir],
  [AS_HELP_STRING([--with-zsh-completion-dir=DIR], [default: DATADIR/zsh/site-functions])],
  [zshcompletiondir=$withval], [zshcompletiondir='${datadir}/zsh/site-functions'])
AC_SUBST([zshcompletiondir])
dnl The program prints its own completion scripts, so it must be able to run here.
AM_CONDITIONAL([CAN_RUN_PROGRAM], [test "$cross_compiling" != yes])

dnl Warnings and linters are for our code, not for the libraries' headers.
LIBRARY_CPPFLAGS=`echo " $DEPS_CFLAGS $CURSES_CFLAGS $TEST_CFLAGS" |
  sed 's/ -I/ -isystem /g; s/ -D_XOPEN_SOURCE=[[0-9]]*//g; s/ -D_GNU_SOURCE//g; s/ -DNCURSES_WIDECHAR[[=1]]*//g'`
AC_SUBST([LIBRARY_CPPFLAGS])

AC_CONFIG_HEADERS([config.h])
AC_CONFIG_FILES([Makefile])
AC_OUTPUT
