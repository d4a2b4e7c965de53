mod answers;
mod breakers;
mod requests;
mod tools;
