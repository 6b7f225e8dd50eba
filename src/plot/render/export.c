#include "plot/render/export.h"

#include "base/error.h"
#include "base/output.h"
#include "plot/render/render.h"

#include <cairo-pdf.h>
#include <cairo-svg.h>
#include <math.h>
#include <string.h>

/* In points. */
#define CHART_WIDTH 480.0
#define CHART_HEIGHT 330.0
#define MARGIN 14.0
#define TITLE_HEIGHT 28.0

#define PNG_SCALE 2.5 /* pixels to a point, unless that passes PNG_LONGEST */
#define PNG_LONGEST 5000

typedef enum { FILE_PNG, FILE_SVG, FILE_PDF, FILE_UNKNOWN } FileFormat;

/* Diagrams come first, each across the whole page. The other charts follow in rows. */
typedef struct {
    int count, columns, rows; /* of the other charts */
    double top;               /* where they begin */
    double width, height;
    double scale; /* pixels to a point; 0 for PDF and SVG */
} PageLayout;

static FileFormat format_of(const char *path)
{
    static const char *const extensions[] = {".png", ".svg", ".pdf"};
    const char *extension = strrchr(path, '.');
    for (FileFormat format = 0; extension && format < FILE_UNKNOWN; format++)
        if (g_ascii_strcasecmp(extension, extensions[format]) == 0)
            return format;
    return FILE_UNKNOWN;
}

gboolean figure_check_path(const char *path, GError **error)
{
    if (format_of(path) == FILE_UNKNOWN)
        return fail_usage(error, "cannot tell the format of %s: end its name in .png, .svg or .pdf",
                          path);
    return output_check(path, error);
}

static double diagram_height(const PageLayout *page, const Chart *diagram)
{
    return diagram->height * (page->width - 2 * MARGIN) / fmax(diagram->width, 1);
}

static PageLayout page_for(const Figure *figure, FileFormat format)
{
    Chart *const *charts = (Chart *const *)figure->charts->pdata;
    PageLayout page = {.top = MARGIN + (figure->title ? TITLE_HEIGHT : 0)};
    for (guint i = 0; i < figure->charts->len; i++) {
        page.count += !charts[i]->shapes;
        page.width = fmax(page.width, charts[i]->width + 2 * MARGIN);
    }
    const int square = page.count == 2 ? 2 : MAX((int)lround(sqrt(page.count)), 1);
    page.columns = figure->columns ? figure->columns : square;
    page.rows = (page.count + page.columns - 1) / page.columns;
    page.width = fmax(page.width, MARGIN + page.columns * (CHART_WIDTH + MARGIN));
    for (guint i = 0; i < figure->charts->len; i++)
        if (charts[i]->shapes)
            page.top +=
                TITLE_HEIGHT * !!charts[i]->title + diagram_height(&page, charts[i]) + MARGIN;
    page.height = page.top + page.rows * (CHART_HEIGHT + MARGIN);
    if (format == FILE_PNG)
        page.scale = fmin(PNG_SCALE, PNG_LONGEST / fmax(page.width, page.height));
    return page;
}

/* The first chart, which matters most, widens to take the places that would be empty. */
static Box chart_box(const PageLayout *page, int index)
{
    const int spare = page->columns * page->rows - page->count;
    const int place = index == 0 ? 0 : index + spare, row = place / page->columns;
    const double pitch = (page->width - MARGIN) / page->columns;
    return (Box){MARGIN + place % page->columns * pitch, page->top + row * (CHART_HEIGHT + MARGIN),
                 pitch * (index == 0 ? 1 + spare : 1) - MARGIN, CHART_HEIGHT};
}

/* Returns the height that it took. */
static double draw_title(const Renderer *renderer, const PageLayout *page, double top,
                         gboolean bold, const char *title)
{
    if (!title)
        return 0;
    render_font(renderer, TEXT_SIZE + 2, bold);
    render_pen(renderer, PEN_TEXT, 1);
    render_text(renderer, page->width / 2, top + LINE_HEIGHT / 2, 0.5, page->width - 2 * MARGIN,
                title);
    return TITLE_HEIGHT;
}

static cairo_status_t draw_page(cairo_surface_t *surface, const PageLayout *page,
                                const Figure *figure)
{
    const PictureTheme theme = theme_for_background(THEME_WHITE);
    const Renderer renderer = render_begin(surface, &theme, page->scale);
    double top = MARGIN + draw_title(&renderer, page, MARGIN, FALSE, figure->title);
    for (guint i = 0, placed = 0; i < figure->charts->len; i++) {
        const Chart *chart = figure->charts->pdata[i];
        if (!chart->shapes) {
            render_chart(&renderer, chart_box(page, (int)placed++), chart);
            continue;
        }
        top += draw_title(&renderer, page, top, TRUE, chart->title);
        const Box box = {MARGIN, top, page->width - 2 * MARGIN, diagram_height(page, chart)};
        render_diagram(&renderer, box, chart);
        top += box.height + MARGIN;
    }
    const cairo_status_t status = cairo_status(renderer.cairo);
    cairo_destroy(renderer.cairo);
    return status;
}

static cairo_status_t collect(void *bytes, const unsigned char *data, unsigned int length)
{
    g_byte_array_append(bytes, data, length);
    return CAIRO_STATUS_SUCCESS;
}

static cairo_surface_t *open_surface(FileFormat format, const PageLayout *page, GByteArray *bytes)
{
    if (format == FILE_PDF)
        return cairo_pdf_surface_create_for_stream(collect, bytes, page->width, page->height);
    if (format == FILE_SVG)
        return cairo_svg_surface_create_for_stream(collect, bytes, page->width, page->height);
    return cairo_image_surface_create(CAIRO_FORMAT_RGB24, (int)(page->width * page->scale),
                                      (int)(page->height * page->scale));
}

gboolean figure_write(const Figure *figure, const char *path, GError **error)
{
    if (!figure_check_path(path, error))
        return FALSE;
    const FileFormat format = format_of(path);
    const PageLayout page = page_for(figure, format);
    g_autoptr(GByteArray) bytes = g_byte_array_new();
    cairo_surface_t *surface = open_surface(format, &page, bytes);
    cairo_status_t status = draw_page(surface, &page, figure);
    if (status == CAIRO_STATUS_SUCCESS && format == FILE_PNG)
        status = cairo_surface_write_to_png_stream(surface, collect, bytes);
    cairo_surface_finish(surface);
    if (status == CAIRO_STATUS_SUCCESS)
        status = cairo_surface_status(surface);
    cairo_surface_destroy(surface);
    if (status != CAIRO_STATUS_SUCCESS)
        return fail_with(error, "cannot draw %s: %s", path, cairo_status_to_string(status));
    return output_write(path, bytes->data, bytes->len, error);
}
