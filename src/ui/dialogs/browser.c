/* The file browser shows one folder after another as a menu. */
#include "ui/dialogs/browser.h"

#include <glib/gstdio.h>
#include <string.h>

typedef struct {
    char *name;
    gboolean is_folder;
    goffset size;
} FolderEntry;

struct FileBrowser {
    App *app;
    BrowserDone done;
    void *context;
    char *folder; /* absolute */
    GArray *entries;
};

static void entry_clear(void *entry)
{
    g_free(((FolderEntry *)entry)->name);
}

FileBrowser *file_browser_new(App *app, BrowserDone done, void *context)
{
    FileBrowser *browser = g_new(FileBrowser, 1);
    *browser =
        (FileBrowser){app, done, context, NULL, g_array_new(FALSE, FALSE, sizeof(FolderEntry))};
    g_array_set_clear_func(browser->entries, entry_clear);
    return browser;
}

void file_browser_free(FileBrowser *browser)
{
    g_free(browser->folder);
    g_array_unref(browser->entries);
    g_free(browser);
}

static int folders_then_files(const void *a, const void *b)
{
    const FolderEntry *first = a, *second = b;
    return first->is_folder != second->is_folder ? second->is_folder - first->is_folder
                                                 : g_ascii_strcasecmp(first->name, second->name);
}

/* Hidden files are left out, and so are devices and pipes, which might never finish reading. */
static void list_folder(FileBrowser *browser, GDir *listing)
{
    g_array_set_size(browser->entries, 0);
    for (const char *name; (name = g_dir_read_name(listing));) {
        g_autofree char *path = g_build_filename(browser->folder, name, NULL);
        GStatBuf status;
        if (*name == '.' || g_stat(path, &status) != 0 ||
            !(S_ISDIR(status.st_mode) || S_ISREG(status.st_mode)))
            continue;
        const FolderEntry entry = {g_strdup(name), S_ISDIR(status.st_mode), status.st_size};
        g_array_append_val(browser->entries, entry);
    }
    g_array_sort(browser->entries, folders_then_files);
    const FolderEntry parent = {g_strdup(".."), TRUE, 0};
    g_array_prepend_val(browser->entries, parent);
}

static void take_entry(App *app, int index, void *context)
{
    FileBrowser *browser = context;
    const FolderEntry *entry = &g_array_index(browser->entries, FolderEntry, index);
    g_autofree char *path = g_build_filename(browser->folder, entry->name, NULL);
    if (entry->is_folder) {
        file_browser_show(browser, path);
        return;
    }
    /* A path from the current folder keeps the saved run and its command line good elsewhere. */
    g_autofree char *current = g_get_current_dir();
    g_autofree char *prefix = g_strconcat(current, "/", NULL);
    const gboolean below = g_str_has_prefix(path, prefix) && path[strlen(prefix)] != '-';
    browser->done(app, below ? path + strlen(prefix) : path, browser->context);
}

static GStrv menu_items(const GArray *entries)
{
    GStrv items = g_new0(char *, entries->len + 1);
    for (guint i = 0; i < entries->len; i++) {
        const FolderEntry *entry = &g_array_index(entries, FolderEntry, i);
        g_autofree char *size = g_format_size(entry->size);
        items[i] = g_strdup_printf("%s%s\t%s", entry->name, entry->is_folder ? "/" : "",
                                   entry->is_folder ? "" : size);
    }
    return items;
}

void file_browser_show(FileBrowser *browser, const char *folder)
{
    g_autofree char *path = g_canonicalize_filename(folder            ? folder
                                                    : browser->folder ? browser->folder
                                                                      : ".",
                                                    NULL);
    g_autoptr(GError) error = NULL;
    g_autoptr(GDir) listing = g_dir_open(path, 0, &error);
    if (!listing) {
        g_clear_pointer(&browser->folder, g_free);
        app_complain(browser->app, error);
        return;
    }
    g_free(browser->folder);
    browser->folder = g_steal_pointer(&path);
    list_folder(browser, listing);
    g_auto(GStrv) items = menu_items(browser->entries);
    g_autofree char *title = g_strdup_printf("Open a file in %s", browser->folder);
    app_menu(browser->app, title, (const char *const *)items, 1, take_entry, browser);
}
