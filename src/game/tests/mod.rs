mod charts;
mod house_rules;
mod notation;
mod turns;
