$schema: https://json-schema.org/draft/2020-12/schema
description: The study's settings, after a user's file is layered over config/config.yaml.
type: object
additionalProperties: false
properties:
  seed: {type: integer, minimum: 0}
  small: {type: boolean}
  device: {enum: [cpu, gpu]}
  components:
    type: object
    propertyNames: {type: string, pattern: '^[A-Za-z]\w*$'}
    additionalProperties: {type: string, pattern: '\.py:\w+$'}
  lab:
    type: object
    additionalProperties: false
    properties:
      rivals: {$ref: "#/$defs/names", minItems: 1}
      recovery_people: {$ref: "#/$defs/replicates"}
      pooled_bandits: {$ref: "#/$defs/names"}
      fewest_for_clusters: {type: integer, minimum: 12}
  plan:
    type: object
    additionalProperties: false
    properties:
      participants: {$ref: "#/$defs/axis", maxItems: 20, items: {type: integer, minimum: 4, maximum: 2000}}
      rounds: {$ref: "#/$defs/axis", maxItems: 10, items: {type: integer, minimum: 1, maximum: 100}}
      choices: {$ref: "#/$defs/axis", maxItems: 10, items: {type: integer, minimum: 2, maximum: 500}}
      difference: {type: number, minimum: -10, maximum: 10}
      parameter: {type: string}
      task: {$ref: "#/$defs/task", propertyNames: {enum: [width, height]}}
      length_scale: {$ref: "#/$defs/positive"}
      replicates: {$ref: "#/$defs/replicates"}
      theta: {type: object, additionalProperties: {$ref: "#/$defs/positive"}}
      spread: {type: number, exclusiveMinimum: 0, maximum: 3}
      rivals: {$ref: "#/$defs/names", minItems: 1}
      confusion_agents: {$ref: "#/$defs/replicates"}
  data:
    type: object
    additionalProperties: false
    properties:
      mirror: {type: string}
      timeout_seconds: {$ref: "#/$defs/positive"}
  sources:
    $ref: "#/$defs/named"
    additionalProperties:
      type: object
      additionalProperties: false
      required: [file, address, reader, digest, credit]
      properties:
        file: {type: string, pattern: '^[\w-]+(/[\w-]+)*\.\w+$'}
        address: {type: string, pattern: "^https?://"}
        reader: {enum: [wu2018, schulz2019, schulz2019_grids, gershman2016]}
        digest: {type: string, pattern: "^[0-9a-f]{64}$"}
        credit: {type: string}
  datasets:
    $ref: "#/$defs/named"
    additionalProperties:
      type: object
      if: {required: [task], properties: {task: {type: object, required: [arms]}}}
      then: {$ref: "#/$defs/bandit_dataset"}
      else: {$ref: "#/$defs/grid_dataset"}
  models:
    $ref: "#/$defs/named"
    additionalProperties:
      type: object
      required: [family, label]
      properties: {family: {enum: [general, ucb]}}
      if: {properties: {family: {const: general}}}
      then:
        additionalProperties: false
        required: [components, free_length_scale]
        properties:
          family: {}
          label: {type: string}
          components:
            type: array
            minItems: 1
            uniqueItems: true
            items: {type: string}
          parameters: {$ref: "#/$defs/count"}
          free_length_scale: {type: boolean}
      else:
        additionalProperties: false
        required: [learner, local]
        properties:
          family: {}
          label: {type: string}
          learner: {enum: [gp, tracker]}
          local: {type: boolean}
          bonus: {type: boolean}
  gp: {$ref: "#/$defs/gp"}
  general: {$ref: "#/$defs/general"}
  ucb: {$ref: "#/$defs/ucb"}
  full_explore:
    type: object
    additionalProperties: false
    properties:
      most_reselected: {type: number, minimum: 0, maximum: 1}
      new_tiles_needed:
        type: array
        items:
          type: object
          additionalProperties: false
          required: [choices, new_tiles]
          properties:
            choices: {$ref: "#/$defs/count"}
            new_tiles: {$ref: "#/$defs/count"}
  clusters:
    $ref: "#/$defs/mixtures"
    additionalProperties: false
    properties:
      {model: {type: string}, covariance_floor: {}, other_floors: {}, largest_k: {}, compare_k: {},
       folds: {}, repeats: {}, fold_starts: {}, final_starts: {}}
  cohort:
    type: object
    additionalProperties: false
    properties:
      rounds: {type: integer, minimum: 2, maximum: 100}
      choices: {type: integer, minimum: 3, maximum: 200}
      peak:
        type: object
        additionalProperties: false
        properties:
          mean: {$ref: "#/$defs/positive"}
          sd: {type: number, minimum: 0}
          decay: {$ref: "#/$defs/positive"}
      types:
        type: object
        additionalProperties:
          type: object
          required: [temperature]
          propertyNames: {enum: [reward, uncertainty, greedy, local, novelty, temperature]}
          properties: {temperature: {$ref: "#/$defs/positive"}}
          additionalProperties: {type: number, minimum: 0}
      spread: {type: number, minimum: 0, maximum: 5}
      experiments:
        type: object
        additionalProperties:
          {type: object, additionalProperties: {type: integer, minimum: 0, maximum: 10000}}
  strategies:
    type: object
    additionalProperties: false
    properties:
      datasets: {$ref: "#/$defs/names"}
      ablations: {$ref: "#/$defs/names", minItems: 1}
      rivals: {$ref: "#/$defs/names"}
      exploiting_goal: {type: string}
      fewest_tiles: {$ref: "#/$defs/count"}
      recovery_people: {$ref: "#/$defs/replicates"}
      evolution_people: {$ref: "#/$defs/replicates"}
      null_populations: {$ref: "#/$defs/replicates"}
      clusters:
        $ref: "#/$defs/mixtures"
        additionalProperties: false
        properties:
          {covariance_floor: {}, other_floors: {}, largest_k: {}, compare_k: {}, folds: {}, repeats: {},
           fold_starts: {}, final_starts: {}, bic_starts: {$ref: "#/$defs/count"},
           resamples: {$ref: "#/$defs/replicates"}}
  agents:
    type: object
    additionalProperties: false
    properties:
      count: {$ref: "#/$defs/replicates"}
      kinds:
        $ref: "#/$defs/named"
        additionalProperties:
          type: object
          additionalProperties: false
          minProperties: 1
          maxProperties: 1
          properties:
            epsilon: {type: number, exclusiveMinimum: 0, exclusiveMaximum: 1}
            slopes:
              type: object
              minProperties: 1
              propertyNames: {$ref: "#/$defs/component"}
              additionalProperties: {type: number}
  development:
    type: object
    additionalProperties: false
    properties:
      adults: {type: string}
      models: {$ref: "#/$defs/names", minItems: 1}
      variants: {$ref: "#/$defs/names"}
  hierarchical:
    type: object
    additionalProperties: false
    properties:
      datasets: {$ref: "#/$defs/names"}
      models:
        $ref: "#/$defs/named"
        additionalProperties:
          type: object
          additionalProperties: false
          required: [label, model, signed, types]
          properties:
            label: {type: string, minLength: 1}
            model: {type: string}
            signed: {type: boolean}
            types: {type: integer, minimum: 1, maximum: 10}
            nuts: {$ref: "#/$defs/nuts"}
      plan: {$ref: "#/$defs/plan"}
      plans: {type: object, additionalProperties: {$ref: "#/$defs/plan"}}
      nuts_for_all: {type: boolean}
      nuts: {$ref: "#/$defs/nuts"}
      check: {$ref: "#/$defs/nuts"}
      approximate_draws: {type: integer, minimum: 10, maximum: 100000}
      predictive_draws: {$ref: "#/$defs/count"}
      starts: {$ref: "#/$defs/count"}
      scale_nodes: {type: integer, minimum: 3, maximum: 1000}
      most_gibibytes: {$ref: "#/$defs/positive"}
      priors:
        type: object
        additionalProperties: false
        properties:
          centre_sd: {$ref: "#/$defs/positive"}
          floored_mode: {type: number}
          floored_scale: {$ref: "#/$defs/positive"}
          effect_sd: {$ref: "#/$defs/positive"}
          spread_shape: {$ref: "#/$defs/positive"}
          spread_mean: {$ref: "#/$defs/positive"}
          correlation_concentration: {$ref: "#/$defs/positive"}
          share_concentration: {$ref: "#/$defs/positive"}
      recovery:
        type: object
        additionalProperties: false
        properties:
          model: {type: string}
          people: {$ref: "#/$defs/replicates"}
          replicates: {$ref: "#/$defs/replicates"}
  adaptation:
    type: object
    additionalProperties: false
    properties:
      datasets: {$ref: "#/$defs/names"}
  particle_filter:
    type: object
    additionalProperties: false
    properties:
      task_of: {type: string}
      priors:
        $ref: "#/$defs/named"
        additionalProperties:
          type: object
          additionalProperties: false
          required: [weights, length_scales]
          properties:
            weights: {$ref: "#/$defs/distribution"}
            length_scales: {$ref: "#/$defs/distribution"}
      settings: {$ref: "#/$defs/filter"}
      models:
        $ref: "#/$defs/named"
        additionalProperties: {$ref: "#/$defs/filter", required: [label]}
      run: {$ref: "#/$defs/names", minItems: 1}
      map:
        type: object
        additionalProperties: false
        properties:
          agents: {$ref: "#/$defs/replicates"}
          priors: {$ref: "#/$defs/names", minItems: 1}
          particles: {$ref: "#/$defs/axis", items: {$ref: "#/$defs/particles"}}
          thresholds: {$ref: "#/$defs/axis", items: {$ref: "#/$defs/share"}}
          jitters: {$ref: "#/$defs/axis", items: {type: number, minimum: 0}}
      cohort:
        type: object
        additionalProperties: false
        properties:
          models: {$ref: "#/$defs/names", minItems: 1}
          people:
            type: object
            propertyNames: {enum: [Brightness First, Location First, Control]}
            additionalProperties: {$ref: "#/$defs/replicates"}
  bandits:
    type: object
    additionalProperties: false
    properties:
      datasets: {$ref: "#/$defs/names"}
      planning:
        type: object
        additionalProperties: false
        properties:
          discount: {type: number, minimum: 0, maximum: 0.999}
          horizon: {type: integer, minimum: 1, maximum: 150}
          gittins_horizon: {type: integer, minimum: 1, maximum: 10000}
          prior_coupling: {type: number, exclusiveMinimum: 0, exclusiveMaximum: 1}
      models:
        $ref: "#/$defs/named"
        additionalProperties:
          type: object
          additionalProperties: false
          required: [label, values, extras]
          properties:
            label: {type: string, minLength: 1}
            values: {enum: [structure, gittins, coupled, q_learning]}
            extras: {type: array, uniqueItems: true, items: {enum: [lapse, stickiness]}}
      fit: {$ref: "#/$defs/names", minItems: 2}
      folds: {type: integer, minimum: 2}
      pooling:
        type: object
        additionalProperties: false
        properties:
          models: {$ref: "#/$defs/names", minItems: 1}
          priors: {$ref: "#/properties/hierarchical/properties/priors"}
      design:
        type: object
        additionalProperties: false
        properties:
          tasks: {type: integer, minimum: 1, maximum: 1000}
          stopping: {type: number, minimum: 0.005, maximum: 1}
      agents:
        $ref: "#/$defs/named"
        additionalProperties:
          type: object
          additionalProperties: false
          required: [label, model, lapse]
          properties:
            label: {type: string, minLength: 1}
            model: {enum: [structure, gittins, coupled, informed, q_learning]}
            lapse: {$ref: "#/$defs/share"}
            gain: {type: number}
            initial_1: {type: number}
            initial_2: {type: number}
            learning_rate: {$ref: "#/$defs/share"}
            discount: {$ref: "#/$defs/share"}
          if: {properties: {model: {const: q_learning}}}
          then: {required: [gain, initial_1, initial_2, learning_rate, discount]}
      cohort:
        type: object
        additionalProperties: false
        properties:
          agent: {type: string}
          agents: {$ref: "#/$defs/replicates"}
      recovery:
        type: object
        additionalProperties: false
        properties:
          kinds: {$ref: "#/$defs/names", minItems: 1}
          cohorts: {$ref: "#/$defs/count"}
          agents: {$ref: "#/$defs/count"}
      reward_agents: {$ref: "#/$defs/replicates"}
      example_agents: {$ref: "#/$defs/replicates"}
  bootstrap_resamples: {type: integer, minimum: 100, maximum: 1000000}
  sensitivity:
    type: object
    additionalProperties: false
    properties:
      variants: {$ref: "#/$defs/names"}
      probes: {$ref: "#/$defs/names"}
  variants:
    $ref: "#/$defs/named"
    additionalProperties:
      type: object
      additionalProperties: false
      required: [label]
      properties:
        label: {type: string}
        reading: {type: boolean}
        family: {enum: [general, ucb]}
        gp: {$ref: "#/$defs/gp"}
        general: {$ref: "#/$defs/general"}
        ucb: {$ref: "#/$defs/ucb"}
        task:
          type: object
          additionalProperties: false
          properties:
            reward_centre: {type: number}
            reward_scale: {$ref: "#/$defs/positive"}
        true_length_scales: {$ref: "#/$defs/length_scales"}
  benchmarks:
    type: object
    additionalProperties: false
    properties:
      dataset: {type: string}
      crossval_dataset: {type: string}
      published_fits: {type: string}
      repeats: {$ref: "#/$defs/count"}
      baseline_folds: {type: integer, minimum: 2}
      cohort: {type: string}
      agents: {$ref: "#/$defs/replicates"}
      slice_rounds: {$ref: "#/$defs/count"}
      slice_samples: {$ref: "#/$defs/replicates"}
      filter: {$ref: "#/$defs/filter"}
      bandit_dataset: {type: string}
      planner_sample: {$ref: "#/$defs/replicates"}
      pooled_model: {type: string}
      pooled_draws: {type: integer, minimum: 10, maximum: 100000}
      calibration:
        type: object
        additionalProperties: false
        properties:
          people: {$ref: "#/$defs/replicates"}
          replicates: {$ref: "#/$defs/replicates"}

$defs:
  positive: {type: number, exclusiveMinimum: 0}
  count: {type: integer, minimum: 1}
  replicates: {type: integer, minimum: 2, maximum: 100000}
  component: {enum: [reward, uncertainty, greedy, local, novelty, ahead, sideways, near_best]}
  mixtures:
    type: object
    properties:
      covariance_floor: {$ref: "#/$defs/positive"}
      other_floors: {type: array, items: {$ref: "#/$defs/positive"}}
      largest_k: {type: integer, minimum: 2}
      compare_k: {type: integer, minimum: 2}
      folds: {type: integer, minimum: 2}
      repeats: {type: integer, minimum: 2}
      fold_starts: {$ref: "#/$defs/count"}
      final_starts: {$ref: "#/$defs/count"}
  plan:
    type: object
    additionalProperties: false
    properties:
      fit: {$ref: "#/$defs/names", minItems: 1}
      nuts: {$ref: "#/$defs/names"}
      check: {$ref: "#/$defs/names"}
      cross_validate: {$ref: "#/$defs/names"}
      predict: {$ref: "#/$defs/names"}
      regressors: {$ref: "#/$defs/names"}
      references: {type: object, additionalProperties: {type: [string, number, boolean]}}
  nuts:
    type: object
    additionalProperties: false
    properties:
      chains: {type: integer, minimum: 1, maximum: 64}
      warm_up: {$ref: "#/$defs/replicates"}
      draws: {type: integer, minimum: 10, maximum: 100000}
      most_draws: {type: integer, minimum: 10, maximum: 100000}
      retries: {type: integer, minimum: 0, maximum: 5}
      target_acceptance: {type: number, exclusiveMinimum: 0, exclusiveMaximum: 1}
  share: {type: number, minimum: 0, maximum: 1}
  particles: {type: integer, minimum: 1, maximum: 9999}
  axis: {type: array, minItems: 1, uniqueItems: true}
  # A family and its two parameters.
  distribution:
    type: array
    minItems: 3
    maxItems: 3
    prefixItems:
      - {enum: [folded_normal, gamma, uniform, log_uniform]}
      - {type: number, minimum: 0}
      - {$ref: "#/$defs/positive"}
    if: {prefixItems: [{enum: [gamma, log_uniform]}]}
    then: {prefixItems: [{}, {$ref: "#/$defs/positive"}]}
  filter:
    type: object
    additionalProperties: false
    properties:
      label: {type: string, minLength: 1}
      agents: {$ref: "#/$defs/replicates"}
      particles: {$ref: "#/$defs/particles"}
      prior: {type: string}
      threshold: {$ref: "#/$defs/share"}
      jitter: {type: number, minimum: 0}
      forgetting: {$ref: "#/$defs/share"}
      recount: {type: boolean}
      recall: {$ref: "#/$defs/share"}
      noise_variance: {type: number, minimum: 1.0e-10}
  floor: {type: number, minimum: 0, maximum: 0.001}
  names: {type: array, uniqueItems: true, items: {type: string}}
  # These names become folders.
  named: {type: object, propertyNames: {type: string, pattern: '^\w[\w.-]*$'}}
  length_scales: {type: object, minProperties: 1, additionalProperties: {$ref: "#/$defs/positive"}}
  task:
    type: object
    additionalProperties: false
    properties:
      width: {type: integer, minimum: 2, maximum: 50}
      height: {type: integer, minimum: 2, maximum: 50}
      features: {$ref: "#/$defs/names", maxItems: 10}
      reward_centre: {type: number}
      reward_scale: {$ref: "#/$defs/positive"}
  gp:
    type: object
    additionalProperties: false
    properties:
      noise_variance: {type: number, minimum: 1.0e-10}
      hyperparameters: {enum: [fixed, quadrature, slice]}
      points: {type: integer, minimum: 2, maximum: 1000}
      prior:
        type: object
        additionalProperties: false
        properties:
          median_length_scale: {$ref: "#/$defs/positive"}
          log_length_scale_sd: {type: number, exclusiveMinimum: 0, maximum: 3}
          # At 1 or below, the prior variance of a reward is infinite.
          variance_shape: {type: number, exclusiveMinimum: 1}
          variance_scale: {$ref: "#/$defs/positive"}
  general:
    type: object
    additionalProperties: false
    properties:
      # With no penalty, someone who never returns to a tile has no finite optimum.
      l1: {type: number, minimum: 0.001}
      uncertainty: {enum: [sd, variance]}
      local: {enum: [figure, equations, inverse_distance]}
      signed_weights: {type: boolean}
      probability_floor: {$ref: "#/$defs/floor"}
      optimiser: {enum: [newton, evolution]}
      scale_search:
        type: object
        additionalProperties: false
        properties:
          lowest: {$ref: "#/$defs/positive"}
          highest: {$ref: "#/$defs/positive"}
          points: {type: integer, minimum: 3, maximum: 1000}
  ucb:
    type: object
    additionalProperties: false
    properties:
      probability_floor: {$ref: "#/$defs/floor"}
      clip_utility: {type: boolean}
      starts: {type: integer, minimum: 1, maximum: 16}
  codes: {type: array, minItems: 2, maxItems: 2, uniqueItems: true, items: {type: [string, number]}}
  file:
    type: object
    additionalProperties: false
    required: [path]
    properties:
      path: {type: string}
      tiles: {type: string}
      columns: {type: object, additionalProperties: {type: string}}
      decimal: {enum: [".", ",", null]}
      covariates: {$ref: "#/$defs/names"}
      simulated: {type: boolean}
      origin: {type: integer}
      exclude: {type: boolean}
      arms: {$ref: "#/$defs/codes"}
      rewards: {$ref: "#/$defs/codes"}
  grid_dataset:
    type: object
    additionalProperties: false
    required: [source, task, true_length_scales, select, people_per_condition, fit,
               compare_by_aic, cross_validate, cross_validate_within]
    properties:
      source: {type: string}
      file: {$ref: "#/$defs/file"}
      chunks: {type: integer, minimum: 1, maximum: 1000}
      agents: {enum: [general, particle_filter]}
      task: {$ref: "#/$defs/task", required: [width, height, reward_centre, reward_scale]}
      true_length_scales: {$ref: "#/$defs/length_scales"}
      gp: {$ref: "#/$defs/gp"}
      published_grids: {type: object, additionalProperties: {type: string}}
      reward_noise_sd: {type: number, minimum: 0}
      select: {type: object, additionalProperties: {type: [string, number, boolean]}}
      people_per_condition: {type: [integer, "null"], minimum: 1}
      fit: {$ref: "#/$defs/names"}
      compare_by_aic: {$ref: "#/$defs/names"}
      cross_validate: {$ref: "#/$defs/names"}
      cross_validate_within: {type: array, items: {enum: [horizon]}}
  bandit_dataset:
    additionalProperties: false
    required: [source, task, select, people_per_condition]
    properties:
      source: {type: string}
      file: {$ref: "#/$defs/file"}
      chunks: {type: integer, minimum: 1, maximum: 1000}
      task: {additionalProperties: false, properties: {arms: {const: 2}}}
      select: {type: object, additionalProperties: {type: [string, number, boolean]}}
      people_per_condition: {type: [integer, "null"], minimum: 1}
