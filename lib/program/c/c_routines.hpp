#pragma once

#include <string_view>

// The fixed parts of an exported header. @ stands for the prefix of its symbols. Each kind of
// feature has a type, and a routine that adds one such feature's rows to the sums.
namespace lasius::detail::c_source {

inline constexpr std::string_view introduction =
    R"(/* A model exported by lasius, in C99. It needs no heap, and only the maths library.

     @_real out[@_output_count];
     @_predict(numbers, labels, out);

   `numbers` has a value for each of @_number_names, and `labels` has a string in UTF-8 for each
   of @_label_names. NaN and a null pointer are gaps, and so is a label that the model does not
   know. A date is in seconds since 1970. `out` gets a probability for each of @_class_names, or
   the predicted value and then any quantiles, as @_output_names lists them. The lists of names
   end with a null pointer.

   Any number of threads may call it. Do not compile it with -ffast-math, which hides NaN. */
#ifndef LASIUS_EXPORT_@_H
#define LASIUS_EXPORT_@_H

#include <math.h>

/* This fails to compile where a double has fewer than 64 bits, which dates and knots need. */
typedef char @_needs_doubles_of_64_bits[sizeof(double) >= 8 ? 1 : -1];

)";

inline constexpr std::string_view add_multiple = R"(
/* Here and below, a compiler makes vectors of the short loops of fixed length, even at -O2. */
static inline void @_add_multiple(float* sums, const float* terms, long count, float share) {
  for (long i = 0; i + 4 <= count; i += 4) {
    float part[4];
    for (int k = 0; k < 4; ++k) part[k] = sums[i + k] + share * terms[i + k];
    for (int k = 0; k < 4; ++k) sums[i + k] = part[k];
  }
  for (long i = count / 4 * 4; i < count; ++i) sums[i] += share * terms[i];
}
)";

inline constexpr std::string_view look_up = R"(
/* Features add multiples of its rows to the sums. `rows` is a place in @_weights. */
typedef struct { float* sums; long rows, width; } @_table;

static inline void @_start_sums(const @_table* table, long biases) {
  for (long i = 0; i < table->width; ++i) table->sums[i] = @_weights[biases + i];
}
)";

inline constexpr std::string_view clamp = R"(
static inline double @_clamp(double value, double lowest, double highest) {
  return value < lowest ? lowest : value > highest ? highest : value;
}
)";

inline constexpr std::string_view add_row = R"(
static inline void @_add_row(const @_table* table, long row, float share) {
  @_add_multiple(table->sums, &@_weights[table->rows + row * table->width], table->width, share);
}

/* The position 2.25 is a quarter of the way from the third row to the fourth. */
static inline void @_add_position(const @_table* table, long first_row, float position) {
  const long whole = (long)position;
  const float fraction = position - (float)whole;
  @_add_row(table, first_row + whole, 1.0f - fraction);
  if (fraction > 0.0f) @_add_row(table, first_row + whole + 1, fraction);
}
)";

inline constexpr std::string_view search = R"(
/* The index of the last of these rising points that is at most `number`, or else 0. */
static inline long @_last_at_most(const double* points, long count, double number) {
  long first = 0;
  for (; count > 1; count -= count / 2) first += (points[first + count / 2] <= number) * (count / 2);
  return first;
}
)";

inline constexpr std::string_view calendar = R"(
enum { @_no_cycle = -1, @_day, @_week, @_month, @_year };

/* How far into a cycle a time is, from 0 to 1. The calendar's years are counted from the first of
   March in the year 0, so that a leap day comes last, and repeat every 400 years. */
static inline double @_phase(long cycle, double seconds) {
  const long days_in_400_years = 146097L;
  const long days_before_1970 = 719468L;
  const double days = @_clamp(seconds / 86400.0, -1e7, 1e7);
  const double whole_days = floor(days);
  const long date = (long)whole_days + days_before_1970 + 100L * days_in_400_years;
  const long in_era = date % days_in_400_years;
  const long year = (in_era - in_era / 1460L + in_era / 36524L - in_era / 146096L) / 365L;
  const long since_march = in_era - (365L * year + year / 4L - year / 100L);
  const long month = (5L * since_march + 2L) / 153L;
  const long leap_day = year % 4L == 0 && (year % 100L != 0 || year == 0);
  if (cycle == @_day) return round((days - whole_days) * 86400.0) / 86400.0;
  if (cycle == @_week) return (double)((date + 2L) % 7L) / 7.0;
  if (cycle == @_month) return (double)(since_march - (153L * month + 2L) / 5L) / 31.0;
  return (double)(month >= 10L ? since_march - 306L : since_march + 59L + leap_day) / 366.0;
}
)";

inline constexpr std::string_view curve = R"(
/* A number lies between the rows at two knots, and a gap has the row after the last knot's. */
typedef struct { long slot, cycle, knots, count, first_row; } @_curve;

static inline void @_add_curve(const @_table* table, const @_curve* curve, const double* numbers) {
  const double* knots = &@_points[curve->knots];
  double number = numbers[curve->slot];
  double position = isnan(number) ? (double)curve->count : 0.0;
  if (!isnan(number) && curve->count > 1) {
    if (curve->cycle != @_no_cycle) number = @_phase(curve->cycle, number);
    const long below = @_last_at_most(knots, curve->count - 1, number);
    const double rise = number / 2.0 - knots[below] / 2.0;
    const double run = knots[below + 1] / 2.0 - knots[below] / 2.0;
    position = (double)below + (run > 0.0 ? @_clamp(rise / run, 0.0, 1.0) : 0.0);
  }
  @_add_position(table, curve->first_row, (float)position);
}
)";

inline constexpr std::string_view value = R"(
/* Some numbers have a row each, after one for all the others. */
typedef struct { long slot, values, count, first_row; } @_value;

static inline void @_add_value(const @_table* table, const @_value* value, const double* numbers) {
  const double* values = &@_points[value->values];
  const double number = numbers[value->slot];
  const long nearest = @_last_at_most(values, value->count, number);
  const int is_known = values[nearest] <= number && values[nearest] >= number;
  @_add_row(table, value->first_row + (is_known ? nearest + 1 : 0), 1.0f);
}
)";

inline constexpr std::string_view term = R"(
/* A power of the distance from a centre, clipped smoothly at 3. */
typedef struct { double centre, factor, power; long slot, row; } @_term;

static inline void @_add_term(const @_table* table, const @_term* term, const double* numbers) {
  const double distance = (numbers[term->slot] - term->centre) * term->factor;
  if (!(fabs(distance) > 0.0)) return;
  const double size = copysign(pow(fabs(distance), term->power), distance);
  const double ratio = @_clamp(size / 3.0, -1e6, 1e6);
  @_add_row(table, term->row, (float)(3.0 * ratio / sqrt(1.0 + ratio * ratio)));
}
)";

inline constexpr std::string_view line = R"(
/* A number is held within limits and scaled, and a gap takes the fill. */
typedef struct { double fill, lowest, highest, offset, factor; long slot, row; } @_line;

static inline void @_add_line(const @_table* table, const @_line* line, const double* numbers) {
  const double number = isnan(numbers[line->slot]) ? line->fill : numbers[line->slot];
  const double scaled = (@_clamp(number, line->lowest, line->highest) - line->offset) * line->factor;
  @_add_row(table, line->row, (float)@_clamp(scaled, -1e6, 1e6));
}
)";

inline constexpr std::string_view wave = R"(
/* The sine and the cosine of a time's phase. */
typedef struct { long slot, cycle, first_row; } @_wave;

static inline void @_add_wave(const @_table* table, const @_wave* wave, const double* numbers) {
  const double full_turn = 6.283185307179586;
  if (isnan(numbers[wave->slot])) return;
  const double angle = full_turn * @_phase(wave->cycle, numbers[wave->slot]);
  @_add_row(table, wave->first_row, (float)sin(angle));
  @_add_row(table, wave->first_row + 1, (float)cos(angle));
}
)";

inline constexpr std::string_view vocabulary_types = R"(
/* Each column's words are sorted by their bytes. */
typedef struct { const char* text; long label; } @_word;
typedef struct { long first_word, count; } @_vocabulary;

)";

inline constexpr std::string_view find_label = R"(
static inline int @_compare(const char* one, const char* other) {
  for (; *one != 0 && *one == *other; ++one) ++other;
  return (int)(unsigned char)*one - (int)(unsigned char)*other;
}

/* A gap and an unknown label follow the last one. */
static inline long @_find_label(long slot, const char* text) {
  const @_vocabulary* vocabulary = &@_vocabularies[slot];
  long begin = vocabulary->first_word;
  long end = begin + vocabulary->count;
  while (text && begin < end) {
    const long middle = begin + (end - begin) / 2;
    const int order = @_compare(text, @_words[middle].text);
    if (order == 0) return @_words[middle].label;
    if (order < 0) end = middle; else begin = middle + 1;
  }
  return vocabulary->count;
}
)";

inline constexpr std::string_view label = R"(
/* Each label has a position among some rows. */
typedef struct { long slot, positions, first_row; } @_label;

static inline void @_add_label(const @_table* table, const @_label* label, const long* indices) {
  const float position = @_weights[label->positions + indices[label->slot]];
  @_add_position(table, label->first_row, position);
}
)";

inline constexpr std::string_view find_pair = R"(
/* The place of two columns' labels among their known pairs. An unknown pair follows the last one. */
typedef struct { long first_slot, second_slot, codes, count; } @_cross;

static inline long @_find_pair(const @_cross* cross, const long* indices) {
  const long long base = @_vocabularies[cross->second_slot].count + 1;
  const long long code = indices[cross->first_slot] * base + indices[cross->second_slot];
  const long long* codes = &@_codes[cross->codes];
  long place = 0;
  for (long count = cross->count; count > 1; count -= count / 2) {
    if (codes[place + count / 2] <= code) place += count / 2;
  }
  return cross->count > 0 && codes[place] == code ? place : cross->count;
}
)";

inline constexpr std::string_view pair = R"(
/* Each pair of labels has a position among some rows. */
typedef struct { @_cross cross; long positions, first_row; } @_pair;

static inline void @_add_pair(const @_table* table, const @_pair* pair, const long* indices) {
  const float position = @_weights[pair->positions + @_find_pair(&pair->cross, indices)];
  @_add_position(table, pair->first_row, position);
}
)";

inline constexpr std::string_view forest = R"(
/* A gap is above no border. A tree's six cuts are the bits of its leaf's index. */
typedef struct { double least_above; long feature; } @_cut;

static inline long @_is_above(const double* features, const @_cut* cut) {
  return features[cut->feature] >= cut->least_above;
}

static inline void @_add_trees(float* units, long width, const double* features, const @_cut* cuts,
                               long trees, long leaves) {
  float only_sum = 0.0f;
  for (long tree = 0; tree < trees; ++tree, cuts += 6, leaves += 64 * width) {
    const long leaf = @_is_above(features, cuts) + 2 * @_is_above(features, cuts + 1) +
                      4 * @_is_above(features, cuts + 2) + 8 * @_is_above(features, cuts + 3) +
                      16 * @_is_above(features, cuts + 4) + 32 * @_is_above(features, cuts + 5);
    if (width == 1) only_sum += @_weights[leaves + leaf];
    else @_add_multiple(units, &@_weights[leaves + leaf * width], width, 1.0f);
  }
  units[0] += only_sum;
}
)";

inline constexpr std::string_view multiply = R"(
/* Sixteen units of one network, whose sums stay in registers. */
static inline void @_multiply_16(const float* from, float* to, long inputs, long units, const float* row) {
  float a[4] = {0.0f}, b[4] = {0.0f}, c[4] = {0.0f}, d[4] = {0.0f};
  for (long i = 0; i < inputs; ++i, row += units) {
    for (int k = 0; k < 4; ++k) a[k] += from[i] * row[k];
    for (int k = 0; k < 4; ++k) b[k] += from[i] * row[4 + k];
    for (int k = 0; k < 4; ++k) c[k] += from[i] * row[8 + k];
    for (int k = 0; k < 4; ++k) d[k] += from[i] * row[12 + k];
  }
  for (int k = 0; k < 4; ++k) to[k] += a[k], to[4 + k] += b[k], to[8 + k] += c[k], to[12 + k] += d[k];
}

static inline void @_multiply(const float* from, float* to, long networks, long inputs, long units,
                              long weights, long biases) {
  for (long i = 0; i < networks * units; ++i) to[i] = @_weights[biases + i];
  for (long n = 0; n < networks; ++n, from += inputs, to += units, weights += inputs * units) {
    for (long unit = 0; unit + 16 <= units; unit += 16)
      @_multiply_16(from, to + unit, inputs, units, &@_weights[weights + unit]);
    for (long unit = units / 16 * 16; unit < units; ++unit) {
      float sum = 0.0f;
      for (long i = 0; i < inputs; ++i) sum += from[i] * @_weights[weights + i * units + unit];
      to[unit] += sum;
    }
  }
}
)";

inline constexpr std::string_view activate = R"(
enum { @_hard_swish, @_relu, @_tanh, @_logistic };

static inline float @_unit(long unit, float x) {
  if (unit == @_relu) return (x + fabsf(x)) / 2.0f;
  if (unit == @_tanh) return 1.0f - 2.0f / (1.0f + expf(x > 20.0f ? 40.0f : 2.0f * x));
  if (unit == @_logistic) return 1.0f / (1.0f + expf(x < -40.0f ? 40.0f : -x));
  float gate = x * (1.0f / 6.0f) + 0.5f;
  gate = gate > 0.0f ? gate : 0.0f;
  return x * (gate < 1.0f ? gate : 1.0f);
}

static inline void @_activate(float* units, long count, long unit) {
  for (long i = 0; i < count; ++i) units[i] = @_unit(unit, units[i]);
}
)";

inline constexpr std::string_view softmax = R"(
static inline void @_softmax(float* units, long networks, long count) {
  for (long network = 0; network < networks; ++network, units += count) {
    float largest = units[0];
    float total = 0.0f;
    for (long k = 0; k < count; ++k) largest = units[k] > largest ? units[k] : largest;
    for (long k = 0; k < count; ++k) units[k] = expf(units[k] - largest);
    for (long k = 0; k < count; ++k) total += units[k];
    for (long k = 0; k < count; ++k) units[k] /= total;
  }
}
)";

inline constexpr std::string_view vote = R"(
static inline void @_vote(double* outputs, const float* units, long networks, long count, long shares) {
  for (long network = 0; network < networks; ++network, units += count) {
    for (long k = 0; k < count; ++k) outputs[k] += @_points[shares + network] * (double)units[k];
  }
}
)";

inline constexpr std::string_view rescale = R"(
static inline void @_rescale(double* outputs, long count, long factors, long constants) {
  for (long k = 0; k < count; ++k) {
    outputs[k] = @_points[factors + k] * outputs[k] + @_points[constants + k];
  }
}
)";

inline constexpr std::string_view normalise = R"(
static inline void @_normalise(double* outputs, long count) {
  double total = 0.0;
  for (long k = 0; k < count; ++k) total += outputs[k];
  for (long k = 0; k < count; ++k) outputs[k] /= total;
}
)";

inline constexpr std::string_view gap_code = R"(
/* A number that stood for a gap in training. */
typedef struct { double code; long slot; } @_gap_code;

static inline void @_replace_code(double* cells, const @_gap_code* gap) {
  if (cells[gap->slot] <= gap->code && cells[gap->slot] >= gap->code) cells[gap->slot] = (double)NAN;
}
)";

inline constexpr std::string_view trend = R"(
/* A straight line that goes one way from its start, as far as it reaches. */
typedef struct { double start, side, reach, slope, growth, level; long slot; } @_trend;

static inline double @_rise(const @_trend* trend, const double* numbers, double value) {
  const double slope = trend->slope + trend->growth * (value - trend->level);
  const double distance = trend->side * (numbers[trend->slot] - trend->start);
  return distance > 0.0 && distance <= trend->reach ? slope * distance : 0.0;
}
)";

inline constexpr std::string_view doubt = R"(
/* The standard error of a trend's rise. Past its reach, the whole slope is in doubt. */
typedef struct { double start, side, reach, doubt, steepness; long slot; } @_doubt;

static inline double @_doubt_of(const @_doubt* trend, const double* numbers) {
  const double distance = trend->side * (numbers[trend->slot] - trend->start);
  if (!(distance > 0.0 && distance < 1e300)) return 0.0;
  return (trend->doubt + (distance > trend->reach ? trend->steepness : 0.0)) * distance;
}
)";

inline constexpr std::string_view quantiles = R"(
/* Each range of predictions has an offset for each quantile, which the row's spread multiplies. */
enum { @_plain_scale, @_root_scale, @_log_scale };
typedef struct {
  double shift, lowest, highest;
  long scale, rises_are_shares, count, starts, later_bands, offsets, deviations;
} @_quantiles;

static inline void @_add_quantiles(double* outputs, const @_quantiles* own, double spread, double doubt) {
  const double value = outputs[0];
  long band = 0;
  while (band < own->later_bands && value >= @_points[own->starts + band]) ++band;
  for (long k = 0; k < own->count; ++k) {
    const double offset = spread * @_points[own->offsets + band * own->count + k];
    const double rise = doubt * @_points[own->deviations + k];
    double quantile = value + offset;
    if (own->scale == @_root_scale) quantile = value > 0.0 ? pow(fmax(sqrt(value) + offset, 0.0), 2.0) : 0.0;
    if (own->scale == @_log_scale) quantile = fmax((value + own->shift) * exp(offset) - own->shift, 0.0);
    if (!own->rises_are_shares) quantile += rise;
    else quantile *= rise >= 0.0 ? 1.0 + rise : 1.0 / (1.0 - rise);
    outputs[1 + k] = @_clamp(quantile, own->lowest, own->highest);
  }
}
)";

inline constexpr std::string_view predict_begins = R"(
static inline void @_predict(const double* numbers, const char* const* labels, @_real* out) {
  double results[@_output_count] = {0.0};
  (void)numbers, (void)labels, (void)@_number_names, (void)@_label_names, (void)@_class_names;
  (void)@_output_names;
)";

inline constexpr std::string_view copy_numbers = R"(  double cells[@_number_count];
  for (long slot = 0; slot < @_number_count; ++slot) cells[slot] = numbers[slot];
  numbers = cells;
)";

inline constexpr std::string_view find_labels = R"(  long indices[@_label_count];
  for (long slot = 0; slot < @_label_count; ++slot) indices[slot] = @_find_label(slot, labels[slot]);
)";

inline constexpr std::string_view predict_ends =
    R"(  for (long k = 0; k < @_output_count; ++k) out[k] = (@_real)results[k];
}

#endif
)";

}  // namespace lasius::detail::c_source
