# What Acuña & Schrater (2010) say of their model. collignon2019_chapter5.yaml explains the fields.
source: Acuña & Schrater 2010
dataset: simulated
target: bandits
measures: bandits/measures.csv
evidence: simulation
claims:
  - {id: learns_independence, section: The model, figures: ["3"], measure: learns.independent, rule: side, sign: 1, against: 0.5,
     claim: "After four tasks with independent arms, most structure learners favour independence", published: "Figure 3"}
  - {id: learns_coupling, section: The model, figures: ["3"], measure: learns.coupled, rule: side, sign: 1, against: 0.5,
     claim: "After four tasks with coupled arms, most structure learners favour coupling", published: "Figure 3"}
  - {id: independence_learnt_quickly, section: The model, figures: [S36], measure: sure.independent, rule: side, sign: 1, against: 0.5,
     claim: "With independent arms, the structure is learnt quickly: within one of the experiment's blocks of 16 tasks, most learners have been 95% sure of it",
     published: "“quickly”, and one run in Figure 3",
     beside: {"sure.independent @ Halfway through the block": halfway through the block},
     caveat: &no_number "The paper gives no number for “quickly”, so the block and the 95% are our reading."}
  - {id: coupling_learnt_quickly, section: The model, figures: [S36], measure: sure.coupled, rule: side, sign: 1, against: 0.5,
     claim: "With coupled arms, the structure is learnt quickly: within one of the experiment's blocks of 16 tasks, most learners have been 95% sure of it",
     published: "“quickly”, and one run in Figure 3", caveat: *no_number,
     beside: {"sure.coupled @ Halfway through the block": halfway through the block}}
  - {id: independence_easier, section: The model, measure: independence_easier, rule: effect, sign: 1,
     claim: "When both arms are well above or well below chance, independence is detected sooner than coupling",
     published: "in words", quantity: "trials until 95% sure, on coupled less on independent arms that are at least 0.2 from chance",
     beside: {independence_easier.any_arms: with any arms}}
  - {id: prior_swamped, section: Model comparison, figures: [S36], measure: prior_swamped, rule: side, sign: 1, against: 0.5,
     claim: "Evidence about coupling swamps the prior: in most of the experiment's blocks of 16 tasks, it outweighs prior odds of 9 to 1",
     published: "“quickly”", caveat: "The paper gives no number, so the odds are our reading."}
  # Our copy has lost Figure 4's counts, and ours were chosen to fit its caption.
  - {id: fixed_models_part, section: The model, figures: ["4"], check: true, measure: fixed_models_part, rule: count, value: 3, of: 3,
     claim: "At Figure 4's counts, the independent model takes arm 1 and the coupled model arm 2", published: "3 of 3"}
  - {id: structure_switches, section: The model, figures: ["4"], check: true, measure: structure_switches, rule: count, value: 3, of: 3,
     claim: "At Figure 4's counts, the structure learner switches from arm 1 to arm 2 as its belief in coupling grows", published: "3 of 3"}
  - {id: certain_is_gittins, section: Methods, check: true, measure: agrees.gittins, rule: count, value: 1, of: 1,
     claim: "Sure of independence, the structure learner always chooses as the Gittins index does", published: "no difference",
     caveat: "The gap is ours: our planner looks 55 pulls ahead, and our Gittins index 1,000."}
  - {id: certain_is_myopic, section: Methods, check: true, measure: agrees.coupled, rule: count, value: 1, of: 1,
     claim: "Sure of coupling, the structure learner always chooses as the coupled model does", published: "no difference"}
