//! User flows in the real window, with real keys and clicks. Each test has a display, a session bus
//! and a home folder of its own.

mod bad_days;
mod board;
mod clue_help;
mod clues_stage;
mod coins;
mod daily;
mod design;
mod editor;
mod export;
mod harness;
mod history;
mod history_panel;
mod languages;
mod library;
mod main_job;
mod manual;
mod monkey;
mod player;
mod player_aids;
mod player_files;
mod print;
mod refreshes;
mod review;
mod screens;
mod walk_throughs;
mod word_choice;
mod words;
