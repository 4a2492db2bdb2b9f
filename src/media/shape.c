#include "media/shape.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const char SEPARATORS[] = " ,\t\r\n";
static const char COMMANDS[] = "ZMLQC";
static const int COMMAND_NUMBERS[] = {0, 2, 2, 4, 6};

double shape_bounded(double value) {
    return fmin(fmax(value, -SHAPE_LIMIT), SHAPE_LIMIT);
}

static void draw(cairo_t *cairo, char command, const double *at) {
    double x = 0, y = 0;
    switch (command) {
    case 'M': cairo_move_to(cairo, at[0], at[1]); break;
    case 'L': cairo_line_to(cairo, at[0], at[1]); break;
    case 'C': cairo_curve_to(cairo, at[0], at[1], at[2], at[3], at[4], at[5]); break;
    case 'Q':
        cairo_get_current_point(cairo, &x, &y);
        cairo_curve_to(cairo, (x + 2 * at[0]) / 3, (y + 2 * at[1]) / 3, (at[2] + 2 * at[0]) / 3,
                       (at[3] + 2 * at[1]) / 3, at[2], at[3]);
        break;
    default: cairo_close_path(cairo);
    }
}

static bool read_number(const char **text, double *value) {
    char *end = NULL;
    *text += strspn(*text, SEPARATORS);
    *value = strtod(*text, &end);
    if (end == *text) return false;
    // strtod also takes hexadecimal, "inf" and "nan", which SVG does not.
    for (const char *at = *text; at < end; at++) {
        if (!strchr("0123456789.+-eE", *at)) return false;
    }
    *text = end;
    return true;
}

const char *shape_read(cairo_t *cairo, const char *text, Placement placement) {
    const char *command = COMMANDS;
    text += strspn(text, SEPARATORS);
    if (*text && *text != 'M') return text;
    while (*(text += strspn(text, SEPARATORS))) {
        const char *letter = strchr(COMMANDS, *text);
        if (!letter && *command == 'Z') return text;
        if (letter) {
            command = letter;
            text++;
        } else if (*command == 'M') {
            command++; // more points after a move are lines
        }
        double at[6] = {0};
        for (int i = 0; i < COMMAND_NUMBERS[command - COMMANDS]; i++) {
            if (!read_number(&text, &at[i])) return text;
            at[i] = shape_bounded(at[i] * placement.scale + (i & 1 ? placement.y : placement.x));
        }
        if (cairo) draw(cairo, *command, at);
    }
    return NULL;
}

static char *write_tenths(char *out, float value) {
    long tenths = lround(shape_bounded(value) * 10);
    if (tenths < 0) *out++ = '-';
    tenths = labs(tenths);
    long unit = 10;
    while (unit * 10 <= tenths) unit *= 10;
    for (; unit >= 10; unit /= 10) *out++ = (char)('0' + tenths / unit % 10);
    if (tenths % 10 == 0) return out;
    *out++ = '.';
    *out++ = (char)('0' + tenths % 10);
    return out;
}

size_t shape_write(char out[SHAPE_POINT_SIZE], PenStroke stroke, Point point) {
    static const char letters[] = {[PEN_MOVE] = 'M', [PEN_LINE] = 'L', [PEN_CONTROL] = 'Q', [PEN_CURVE] = ' '};
    out[0] = letters[stroke];
    char *end = write_tenths(out + 1, point.x);
    *end++ = ' ';
    return (size_t)(write_tenths(end, point.y) - out);
}
