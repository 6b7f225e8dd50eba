/* ./bootstrap names what is missing in the words of each package manager. */
#include "support/check.h"
#include "support/program.h"

/* Runs it on a pretended machine that has the manager, and neither a compiler nor any library. */
static void assert_advises(const char *manager, const char *start, const char *packages)
{
    g_autofree char *script = g_shell_quote(source_path("bootstrap"));
    g_autoptr(Outcome) outcome = shell(
        "m=%s && mkdir $m && printf '#!/bin/sh\\necho /nowhere\\n' >$m/$m && chmod +x $m/$m && "
        "ln -s \"$(command -v dirname)\" $m && unset CC && PATH=$PWD/$m /bin/sh %s build",
        manager, script);
    assert_int_equal(outcome->status, 1);
    assert_contains(outcome->err, start);
    assert_contains(outcome->err, packages);
}

TEST(each_package_manager_gets_its_own_command)
{
    assert_advises("dnf", "sudo dnf install gcc glibc-devel ", " glib2-devel ncurses-devel ");
    assert_advises("pacman", "sudo pacman -S --needed gcc glibc ", "cd libcsv && makepkg -si");
    assert_advises("brew", "brew install gcc make ", " pkgconf glib ncurses ");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_package_manager_gets_its_own_command),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
