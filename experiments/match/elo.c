#include "experiments/match/elo.h"

#include <gsl/gsl_cdf.h>
#include <math.h>

enum { OUTCOMES = PLY_PAIR_OUTCOMES, HALVINGS = 50, MOST_ROUNDS = 200 };

/* Fishtest's: the test counts an outcome that never came as this many pairs. */
#define UNSEEN_PAIRS 1e-3
#define NORMALIZED_ELO_PER_DEVIATION (800 / M_LN10)

/* A number for each outcome. */
typedef struct {
    double of[OUTCOMES];
} by_outcome;

static double score_of(size_t outcome) {
    return (double)outcome / (OUTCOMES - 1);
}

static double elo_of_score(double score) {
    if (score <= 0 || score >= 1) {
        return score <= 0 ? -HUGE_VAL : HUGE_VAL;
    }
    return 400 * log10(score / (1 - score));
}

static double score_of_elo(double elo) {
    return 1 / (1 + pow(10, -elo / 400));
}

int64_t ply_pair_count(const ply_pentanomial *pairs) {
    int64_t count = 0;
    for (size_t i = 0; i < OUTCOMES; i++) {
        count += pairs->counts[i];
    }
    return count;
}

/* The counts, scaled down to their worth. */
static by_outcome weights_of(const ply_pentanomial *pairs, double unseen) {
    const double scale = pairs->worth / (double)ply_pair_count(pairs);
    by_outcome weights;
    for (size_t i = 0; i < OUTCOMES; i++) {
        weights.of[i] = pairs->counts[i] > 0 ? scale * (double)pairs->counts[i] : unseen;
    }
    return weights;
}

typedef struct {
    double mean, deviation;
} moments;

static moments moments_of(const by_outcome *weights) {
    double total = 0;
    double sum = 0;
    double squares = 0;
    for (size_t i = 0; i < OUTCOMES; i++) {
        total += weights->of[i];
        sum += weights->of[i] * score_of(i);
    }
    for (size_t i = 0; i < OUTCOMES; i++) {
        squares += weights->of[i] * (score_of(i) - sum / total) * (score_of(i) - sum / total);
    }
    return (moments){sum / total, sqrt(squares / total)};
}

static moments moments_of_pairs(const ply_pentanomial *pairs) {
    by_outcome counts;
    for (size_t i = 0; i < OUTCOMES; i++) {
        counts.of[i] = (double)pairs->counts[i];
    }
    return moments_of(&counts);
}

/* The likeliest distribution under which `excess` has the mean 0 divides each observed frequency by
 * 1 + x * excess, for a Lagrange multiplier x. These are those divisors. `excess` takes both signs.
 *
 * x lies between two poles, or at one if its outcome never came, so bisection is safe where a
 * solver that evaluates the ends is not. */
static by_outcome divisors_for(const by_outcome *weights, const by_outcome *excess) {
    double least = 0;
    double most = 0;
    for (size_t i = 0; i < OUTCOMES; i++) {
        least = fmin(least, excess->of[i]);
        most = fmax(most, excess->of[i]);
    }
    double low = -1 / most;
    double high = -1 / least;
    by_outcome divisors;
    for (int32_t halving = 0; halving < HALVINGS; halving++) {
        const double x = (low + high) / 2;
        double slope = 0;
        for (size_t i = 0; i < OUTCOMES; i++) {
            divisors.of[i] = 1 + x * excess->of[i];
            slope += weights->of[i] > 0 ? weights->of[i] * excess->of[i] / divisors.of[i] : 0;
        }
        *(slope > 0 ? &low : &high) = x;
    }
    return divisors;
}

/* How far the log likelihood then lies below that of the observed frequencies. */
static double shortfall(const by_outcome *weights, const by_outcome *divisors) {
    double sum = 0;
    for (size_t i = 0; i < OUTCOMES; i++) {
        sum += weights->of[i] > 0 ? weights->of[i] * log(divisors->of[i]) : 0;
    }
    return sum;
}

/* `score` is above 0 and below 1. */
static double shortfall_at_score(const by_outcome *weights, double score) {
    by_outcome excess;
    for (size_t i = 0; i < OUTCOMES; i++) {
        excess.of[i] = score_of(i) - score;
    }
    const by_outcome divisors = divisors_for(weights, &excess);
    return shortfall(weights, &divisors);
}

/* The constraint, mean - 1/2 = lead * deviation, is not linear in the distribution. Each round
 * solves its tangent at the last round's distribution. */
static double shortfall_at_normalized_elo(const by_outcome *weights, double elo) {
    const double lead = M_SQRT2 * elo / NORMALIZED_ELO_PER_DEVIATION;
    by_outcome likeliest = {{1, 1, 1, 1, 1}};
    double found = HUGE_VAL;
    for (int32_t round = 0; round < MOST_ROUNDS; round++) {
        const moments at = moments_of(&likeliest);
        by_outcome excess;
        for (size_t i = 0; i < OUTCOMES; i++) {
            const double z = (score_of(i) - at.mean) / at.deviation;
            excess.of[i] = score_of(i) - 0.5 - lead * at.deviation * (1 + z * z) / 2;
        }
        const by_outcome divisors = divisors_for(weights, &excess);
        for (size_t i = 0; i < OUTCOMES; i++) {
            likeliest.of[i] = weights->of[i] / divisors.of[i];
        }
        const double before = found;
        found = shortfall(weights, &divisors);
        if (fabs(found - before) < 1e-9 * (1 + fabs(found))) {
            break;
        }
    }
    return found;
}

/* The score between the mean and `edge`, which is 0 or 1, where the interval ends. */
static double interval_end(const by_outcome *weights, double mean, double edge) {
    const double z = gsl_cdf_ugaussian_Pinv(0.975);
    double inside = mean;
    double outside = edge;
    while (fabs(outside - inside) > 1e-12) {
        const double score = (inside + outside) / 2;
        *(2 * shortfall_at_score(weights, score) < z * z ? &inside : &outside) = score;
    }
    return inside;
}

ply_estimate ply_elo_of(const ply_pentanomial *pairs) {
    const by_outcome weights = weights_of(pairs, 0);
    const double mean = moments_of_pairs(pairs).mean;
    return (ply_estimate){elo_of_score(mean), elo_of_score(interval_end(&weights, mean, 0)),
                          elo_of_score(interval_end(&weights, mean, 1)),
                          (size_t)ply_pair_count(pairs)};
}

double ply_normalized_elo_of(const ply_pentanomial *pairs) {
    const moments pair = moments_of_pairs(pairs);
    return pair.deviation > 0
               ? NORMALIZED_ELO_PER_DEVIATION * (pair.mean - 0.5) / (M_SQRT2 * pair.deviation)
               : (double)NAN;
}

double ply_superiority_of(const ply_pentanomial *pairs) {
    const by_outcome weights = weights_of(pairs, 0);
    const double lead = moments_of_pairs(pairs).mean - 0.5;
    const double z = lead != 0 ? sqrt(2 * fmax(shortfall_at_score(&weights, 0.5), 0)) : 0;
    return gsl_cdf_ugaussian_P(copysign(z, lead));
}

double ply_log_likelihood_ratio(const ply_pentanomial *pairs, ply_elo_model model, double elo0,
                                double elo1) {
    const by_outcome weights = weights_of(pairs, UNSEEN_PAIRS);
    if (model == PLY_NORMALIZED_ELO) {
        return shortfall_at_normalized_elo(&weights, elo0) -
               shortfall_at_normalized_elo(&weights, elo1);
    }
    return shortfall_at_score(&weights, score_of_elo(elo0)) -
           shortfall_at_score(&weights, score_of_elo(elo1));
}
