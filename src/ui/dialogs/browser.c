#include "ui/dialogs/browser.h"

#include "base/text.h"

#include <glib/gstdio.h>
#include <string.h>

void file_browser_clear(FileBrowser *browser)
{
    g_clear_pointer(&browser->items, g_ptr_array_unref);
}

/* An item is "NAME/\t" for a folder, and "NAME\tSIZE" for a file. */
static gboolean is_folder(const char *item)
{
    return g_str_has_suffix(item, "/\t");
}

static int folders_then_files(const void *a, const void *b)
{
    const char *first = *(char *const *)a, *second = *(char *const *)b;
    return is_folder(first) != is_folder(second) ? is_folder(second) - is_folder(first)
                                                 : g_ascii_strcasecmp(first, second);
}

/* Hidden files are left out, and so are devices and pipes, which might never finish reading. */
static GPtrArray *list_folder(const char *folder, GDir *listing)
{
    GPtrArray *items = g_ptr_array_new_with_free_func(g_free);
    for (const char *name; (name = g_dir_read_name(listing));) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        GStatBuf status;
        if (*name == '.' || g_stat(path, &status) != 0)
            continue;
        g_autofree char *size = g_format_size(status.st_size);
        if (S_ISDIR(status.st_mode))
            g_ptr_array_add(items, g_strconcat(name, "/\t", NULL));
        else if (S_ISREG(status.st_mode))
            g_ptr_array_add(items, g_strconcat(name, "\t", size, NULL));
    }
    g_ptr_array_sort(items, folders_then_files);
    g_ptr_array_insert(items, 0, g_strdup("../\t"));
    g_ptr_array_add(items, NULL);
    return items;
}

static void take_item(App *app, int index, void *context)
{
    FileBrowser *browser = context;
    const char *item = browser->items->pdata[index];
    g_autofree char *name = g_strndup(item, strrchr(item, '\t') - item);
    g_autofree char *path = g_build_filename(browser->folder, name, NULL);
    if (is_folder(item)) {
        file_browser_show(browser, app, path);
        return;
    }
    /* With a path from the current folder, the saved run and its command line work elsewhere. */
    g_autofree char *current = g_get_current_dir();
    g_autofree char *prefix = g_strconcat(current, "/", NULL);
    const gboolean below = g_str_has_prefix(path, prefix) && path[strlen(prefix)] != '-';
    browser->done(app, below ? path + strlen(prefix) : path, browser->context);
}

void file_browser_show(FileBrowser *browser, App *app, const char *folder)
{
    folder = folder ? folder : browser->folder;
    g_autofree char *path = g_canonicalize_filename(folder ? folder : ".", NULL);
    g_autoptr(GError) error = NULL;
    g_autoptr(GDir) listing = g_dir_open(path, 0, &error);
    browser->folder = listing ? text_intern(path) : NULL;
    if (!listing) {
        app_complain(app, error);
        return;
    }
    file_browser_clear(browser);
    browser->items = list_folder(path, listing);
    g_autofree char *title = g_strdup_printf("Open a file in %s", path);
    app_menu(app, title, (const char *const *)browser->items->pdata, 1, take_item, browser);
}
