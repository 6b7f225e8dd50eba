#include "plot/render/export.h"

#include "base/error.h"
#include "base/output.h"
#include "plot/render/paper.h"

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

typedef struct {
    int columns, rows;
    double top, width, height;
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

static PageLayout page_for(const Figure *figure)
{
    const int count = MAX((int)figure->charts->len, 1);
    PageLayout page = {.columns = count == 2 ? 2 : (int)lround(sqrt(count))};
    page.rows = (count + page.columns - 1) / page.columns;
    page.top = MARGIN + (figure->title ? TITLE_HEIGHT : 0);
    page.width = MARGIN + page.columns * (CHART_WIDTH + MARGIN);
    page.height = page.top + page.rows * (CHART_HEIGHT + MARGIN);
    return page;
}

/* The first chart, which matters most, widens to take the places that would be empty. */
static Box chart_box(const PageLayout *page, int index, int count)
{
    const int spare = page->columns * page->rows - count;
    const int place = index == 0 ? 0 : index + spare, row = place / page->columns;
    return (Box){MARGIN + place % page->columns * (CHART_WIDTH + MARGIN),
                 page->top + row * (CHART_HEIGHT + MARGIN),
                 CHART_WIDTH + (index == 0 ? spare * (CHART_WIDTH + MARGIN) : 0), CHART_HEIGHT};
}

static cairo_status_t draw_page(cairo_surface_t *surface, const PageLayout *page,
                                const Figure *figure)
{
    cairo_t *cairo = cairo_create(surface);
    cairo_font_options_t *options = cairo_font_options_create();
    cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
    cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_NONE);
    cairo_font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_OFF);
    cairo_set_font_options(cairo, options);
    cairo_font_options_destroy(options);
    cairo_set_line_join(cairo, CAIRO_LINE_JOIN_ROUND);
    cairo_set_source_rgb(cairo, 1, 1, 1);
    cairo_paint(cairo);

    paper_font(cairo, TEXT_SIZE + 2, FALSE);
    paper_use(cairo, colour_of_pen(PEN_TEXT), 1);
    if (figure->title)
        paper_text(cairo, page->width / 2, MARGIN + LINE_HEIGHT / 2, 0.5, page->width - 2 * MARGIN,
                   figure->title);
    const int count = (int)figure->charts->len;
    for (int i = 0; i < count; i++)
        paper_chart(cairo, chart_box(page, i, count), figure->charts->pdata[i]);
    const cairo_status_t status = cairo_status(cairo);
    cairo_destroy(cairo);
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
    const double scale = fmin(PNG_SCALE, PNG_LONGEST / fmax(page->width, page->height));
    cairo_surface_t *image = cairo_image_surface_create(
        CAIRO_FORMAT_RGB24, (int)(page->width * scale), (int)(page->height * scale));
    cairo_surface_set_device_scale(image, scale, scale);
    return image;
}

gboolean figure_write(const Figure *figure, const char *path, GError **error)
{
    if (!figure_check_path(path, error))
        return FALSE;
    const FileFormat format = format_of(path);
    const PageLayout page = page_for(figure);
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
